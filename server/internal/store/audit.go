package store

import (
	"context"
	"fmt"
	"strings"
	"time"

	"libretto/server/internal/wire"
)

// maxAuditText bounds each text of an entry, some of which a caller chooses.
const maxAuditText = 500

// Record adds an entry to the audit log, with its id and time. Nothing changes one, and only Prune removes any.
func (s *Store) Record(ctx context.Context, e wire.AuditEntry) error {
	return s.writeApart(ctx, func(tx conn) error { return putAudit(ctx, tx, e) })
}

func putAudit(ctx context.Context, tx conn, e wire.AuditEntry) error {
	for _, text := range []*string{&e.Path, &e.Subject} {
		*text = storable((*text)[:min(len(*text), maxAuditText)])
	}
	folded := fold(strings.Join([]string{e.User, e.Token, e.Address, e.Action, e.Summary, e.Path, e.Subject}, "\n"))
	return tx.exec(ctx, `INSERT INTO audit (made, id, user_name, token, address, action, summary, path, subject, status, folded)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`,
		time.Now().UnixMicro(), newID(), e.User, e.Token, e.Address, e.Action, e.Summary, e.Path, e.Subject, e.Status, folded)
}

// AuditLog lists the entries that hold a text, the newest first.
func (s *Store) AuditLog(ctx context.Context, search string, page Page) (wire.AuditEntryList, error) {
	made, id, err := page.before()
	if err != nil {
		return wire.AuditEntryList{}, err
	}
	rows, err := collect(ctx, s.read, func(e *wire.AuditEntry) []any {
		return []any{microInstant{&e.Time}, &e.ID, &e.User, &e.Token, &e.Address, &e.Action, &e.Summary, &e.Path, &e.Subject, &e.Status}
	}, `SELECT made, id, user_name, token, address, action, summary, path, subject, status FROM audit
		WHERE (made, id) < ($1, $2) AND folded LIKE $3 ESCAPE '!' ORDER BY made DESC, id DESC LIMIT $4`, made, id, holding(search), page.Limit+1)
	items, next := trim(rows, page, func(e wire.AuditEntry) string { return fmt.Sprintf("%d-%s", e.Time.UnixMicro(), e.ID) })
	return wire.AuditEntryList{Items: items, Next: next}, err
}
