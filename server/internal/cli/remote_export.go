package cli

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"io/fs"
	"net/http"
	"path/filepath"
	"strings"

	"libretto/core/export"
	"libretto/server/internal/client"
	"libretto/server/internal/exporter"
	"libretto/server/internal/wire"
)

func (r remote) exportOf(ctx context.Context, id string, format *export.Format, only []string) (*exporter.Export, findings, error) {
	made := &exporter.Export{Format: format}
	reply, err := client.Call[wire.Exported](ctx, r.Client, http.MethodPost, deploymentPath(id, "export"), wire.ExportRequest{Format: format.Name, Only: only})
	if found := refusalFindings(nil, err); found.hasErrors() {
		return made, found, nil
	} else if err != nil {
		return nil, findings{}, err
	}
	data, err := base64.StdEncoding.DecodeString(reply.Data)
	if err == nil {
		made.Files, err = unpackExport(reply.FileName, data)
	}
	return made, remoteFindings(nil, reply.Diagnostics, reply.DiagnosticsText), err
}

// unpackExport undoes Export.Packed.
func unpackExport(name string, data []byte) (files []export.File, err error) {
	if !strings.HasSuffix(name, ".zip") {
		return []export.File{{Path: filepath.Base(name), Data: data}}, nil
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	for _, entry := range archive.File {
		content, err := fs.ReadFile(archive, entry.Name) // which refuses a path that leaves the archive
		if err != nil {
			return nil, fmt.Errorf("the server's export: %w", err)
		}
		files = append(files, export.File{Path: entry.Name, Data: content, Executable: entry.Mode()&0o100 != 0})
	}
	return files, nil
}
