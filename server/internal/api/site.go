package api

import (
	"bytes"
	"cmp"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"

	"github.com/labstack/echo/v4"

	"libretto/server/internal/blob"
)

// site serves the web app, whose build leaves NAME.br and NAME.gz beside each file that compresses.
type site struct {
	files fs.FS
	// digests holds the ETag of each file that has been asked for.
	digests sync.Map
}

func (s *site) serve(context echo.Context) error {
	c := &call{Context: context}
	name := cmp.Or(strings.TrimPrefix(c.Request().URL.Path, "/"), "index.html")
	stored, encoding := s.choose(name, c.Request().Header.Get("Accept-Encoding"))
	data, err := fs.ReadFile(s.files, stored)
	if err != nil && name == "index.html" {
		return c.String(http.StatusNotFound, "This binary was built without its web app. Build it with \"make build\".\n")
	}
	if err != nil {
		return echo.ErrNotFound
	}

	header := c.Response().Header()
	header.Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(name)), binaryType))
	header.Set("Vary", "Accept-Encoding")
	if encoding != "" {
		header.Set("Content-Encoding", encoding)
	}
	header.Set("Cache-Control", "no-cache")
	if strings.HasPrefix(name, "assets/") { // their names change with their contents
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	digest, isKnown := s.digests.Load(stored)
	if !isKnown {
		digest, _ = s.digests.LoadOrStore(stored, blob.Digest(data))
	}
	c.serveContent(digest.(string), bytes.NewReader(data))
	return nil
}

// choose returns the smallest form of a file that the client accepts.
func (s *site) choose(name, accepted string) (stored, encoding string) {
	for _, form := range []struct{ extension, encoding string }{{".br", "br"}, {".gz", "gzip"}} {
		if _, err := fs.Stat(s.files, name+form.extension); err == nil && accepts(accepted, form.encoding) {
			return name + form.extension, form.encoding
		}
	}
	return name, ""
}

func accepts(header, encoding string) bool {
	for item := range strings.SplitSeq(header, ",") {
		if name, parameters, err := mime.ParseMediaType(item); err == nil && name == encoding {
			weight, err := strconv.ParseFloat(cmp.Or(parameters["q"], "1"), 64)
			return err == nil && weight > 0
		}
	}
	return false
}
