package store

import (
	"context"
	"fmt"
	"strconv"

	"libretto/core/csar"
	"libretto/server/internal/wire"
)

// Package returns a draft's files for reading, until it is discarded.
func (d *Draft) Package() csar.Package {
	return csar.Package{Meta: d.Meta, Files: d.Files(), Open: d.open}
}

// EventPage lists the events that a run has had so far.
func (s *Store) EventPage(ctx context.Context, runID string, page Page) (wire.RunEventList, error) {
	after, err := strconv.ParseInt(page.After, 10, 64)
	if err != nil && page.After != "" {
		return wire.RunEventList{}, errBadCursor(page)
	}
	rows, err := s.Events(ctx, runID, after, page.Limit+1)
	items, next := trim(rows, page, func(e wire.RunEvent) string { return fmt.Sprint(e.Seq) })
	return wire.RunEventList{Items: items, Next: next}, err
}
