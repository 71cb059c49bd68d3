package csar

import (
	"archive/zip"
	"bufio"
	"fmt"
	"io"
	"path"
	"strings"
)

// maxSignatureSize bounds a signature or a certificate that lies beside a wrapped archive.
const maxSignatureSize = 1 << 20

// Envelope is the second of ETSI SOL004's ways to sign: a zip that holds a
// CSAR, a signature of all its bytes, and perhaps the signer's certificate.
type Envelope struct {
	Content                RandomAccess
	Signature, Certificate []byte
}

// envelopeParts returns the entries of an envelope by their extensions, or nil for any other zip.
func envelopeParts(entries []*zip.File) map[string]*zip.File {
	parts := map[string]*zip.File{}
	for _, f := range entries {
		if strings.HasSuffix(f.Name, "/") || IsLitter(f.Name) {
			continue
		}
		kind := strings.ToLower(path.Ext(f.Name))
		if kind == ".zip" {
			kind = ".csar"
		}
		if parts[kind] != nil || kind != ".csar" && kind != ".cms" && kind != ".cert" {
			return nil
		}
		parts[kind] = f
	}
	if parts[".csar"] == nil || parts[".cms"] == nil {
		return nil
	}
	return parts
}

func (s *scanner) walkEnvelope(parts map[string]*zip.File) error {
	s.isWrapped = true
	content, err := parts[".csar"].Open()
	if err != nil {
		return err
	}
	defer content.Close()
	var e Envelope
	if e.Content, err = s.spool(bufio.NewReaderSize(content, bufferSize)); err != nil {
		return err
	}
	if e.Signature, err = readPart(parts[".cms"]); err != nil {
		return err
	}
	if parts[".cert"] != nil {
		if e.Certificate, err = readPart(parts[".cert"]); err != nil {
			return err
		}
	}
	if s.Envelope != nil {
		if err := s.Envelope(e); err != nil {
			return err
		}
	}
	return s.walk(io.NewSectionReader(e.Content, 0, e.Content.Size()))
}

func readPart(f *zip.File) ([]byte, error) {
	if f.UncompressedSize64 > maxSignatureSize {
		return nil, fmt.Errorf("%q is too large for a signature or a certificate", f.Name)
	}
	content, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return io.ReadAll(content)
}
