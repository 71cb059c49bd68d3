package api

import (
	"errors"
	"io/fs"
	"net/http"

	"libretto/core/catalog"
	"libretto/server/internal/fetch"
)

func (s *Server) importRoutes() []route {
	return []route{{
		method: http.MethodGet, path: "/imports", id: "fetchImport", role: designer, summary: "Fetch a URL import from a host that an administrator allows",
		query: []parameter{
			{name: "url", required: true, description: "The import's URL, with its #sha256= pin if it has one, or the catalog:// location of a published file."},
			{name: "project", description: "For a published file, the project whose team is to use it."},
		},
		endpoint: stream(binaryType, s.fetchImport),
	}}
}

func (s *Server) fetchImport(c *call) error {
	if catalog.Holds(c.QueryParam("url")) {
		return s.readPublished(c, c.QueryParam("url"))
	}
	imported, err := s.Fetcher.Get(c.ctx(), c.QueryParam("url"))
	switch {
	case errors.Is(err, fetch.ErrForbidden):
		return refuse(http.StatusForbidden, "forbidden", "%v", err)
	case errors.Is(err, fs.ErrNotExist):
		return refuse(http.StatusNotFound, "not-found", "%v", err)
	case err != nil:
		return refuse(http.StatusBadGateway, "download-failed", "%v", err)
	}
	c.attach("import")
	if imported.Origin != "" {
		c.Response().Header().Set("Content-Location", imported.Origin)
	}
	return c.Blob(http.StatusOK, binaryType, imported.Data)
}
