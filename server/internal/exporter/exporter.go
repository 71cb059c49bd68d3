// Package exporter joins core/export to a source's files, and writes what it gives to the disk or to an archive.
package exporter

import (
	"bytes"
	"context"
	"io"
	"strings"
	"sync"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/export"
	"libretto/core/load"
	"libretto/server/internal/archives"
	"libretto/server/internal/sandbox"
	"libretto/server/internal/sources"
)

// An Export is the files of one, the main one first. It is good while its source is open.
type Export struct {
	Format *export.Format
	Files  []export.File
	src    *sources.Source
}

// A Subject is a design, or a deployment of one, that can be exported.
type Subject struct {
	Source *sources.Source
	Design *check.Design
	export.Options
	// Sandbox is called only if the format needs a plugin.
	Sandbox func() (*sandbox.Sandbox, error)
}

// Make exports a subject. If the diagnostics have errors, there are no files.
func Make(ctx context.Context, s Subject, format *export.Format) (*Export, diag.List) {
	e := &Export{Format: format, src: s.Source}
	s.List, s.Read, s.Handlers = e.list, e.read, handlers{ctx, e, sync.OnceValues(s.Sandbox)}
	var found diag.List
	e.Files, found = export.Run(s.Design, format, s.Options)
	return e, found
}

func (e *Export) list(location string) ([]export.File, error) {
	if strings.HasPrefix(location, "builtin:") {
		data, err := load.ReadBuiltin(location)
		return []export.File{{From: location, Size: int64(len(data))}}, err
	}
	listed, err := e.src.List(location)
	files := make([]export.File, len(listed))
	for i, f := range listed {
		files[i] = export.File{From: f.Path, Executable: f.Executable, Size: f.Size}
	}
	return files, err
}

func (e *Export) read(f export.File) ([]byte, error) {
	content, err := e.open(f)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return archives.ReadDefinition(f.From, content, f.Size)
}

func (e *Export) open(f export.File) (io.ReadCloser, error) {
	var err error
	if strings.HasPrefix(f.From, "builtin:") {
		f.Data, err = load.ReadBuiltin(f.From)
	} else if f.From != "" {
		return e.src.Open(f.From)
	}
	return io.NopCloser(bytes.NewReader(f.Data)), err
}
