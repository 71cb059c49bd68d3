package api

import (
	"io"
	"mime"
	"net/http"
	"strings"
	"time"
)

// attach makes the reply a download. Users' files must never run as pages of this site.
func (c *call) attach(filename string) {
	filename = strings.NewReplacer("/", "-", `\`, "-").Replace(filename)
	header := c.Response().Header()
	header.Set("Content-Type", binaryType)
	header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": filename}))
	header.Set("Content-Security-Policy", "default-src 'none'; sandbox")
}

// serveContent answers with a content or a range of it. The digest lets a download resume.
func (c *call) serveContent(digest string, content io.ReadSeeker) {
	c.Response().Header().Set("ETag", `"`+digest+`"`)
	http.ServeContent(c.Response(), c.Request(), "", time.Time{}, content)
}
