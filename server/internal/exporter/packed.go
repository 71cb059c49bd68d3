package exporter

import (
	"archive/zip"
	"bytes"
	"io"
	"time"

	"libretto/core/export"
)

// Size adds up the sizes of the files.
func (e *Export) Size() (size int64) {
	for _, f := range e.Files {
		size += max(f.Size, int64(len(f.Data)))
	}
	return size
}

// Packed gives the export as one file with its name: a zip, unless it is a single file.
func (e *Export) Packed(service string) (name string, data []byte, err error) {
	if len(e.Files) == 1 && !e.Format.Folder {
		return e.Files[0].Path, e.Files[0].Data, nil
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, f := range e.Files {
		if err := e.addTo(archive, f); err != nil {
			return "", nil, err
		}
	}
	err = archive.Close()
	return export.Identifier(service) + "-" + e.Format.Name + ".zip", packed.Bytes(), err
}

func (e *Export) addTo(archive *zip.Writer, f export.File) error {
	header := &zip.FileHeader{Name: f.Path, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
	if header.SetMode(0o644); f.Executable {
		header.SetMode(0o755)
	}
	content, err := e.open(f)
	if err != nil {
		return err
	}
	defer content.Close()
	entry, err := archive.CreateHeader(header)
	if err == nil {
		_, err = io.Copy(entry, content)
	}
	return err
}
