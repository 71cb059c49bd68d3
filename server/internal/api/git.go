package api

import (
	"cmp"
	"errors"
	"net/http"
	"path"
	"strings"

	"libretto/core/csar"
	"libretto/server/internal/fetch"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

func (s *Server) importRepository(c *call, in wire.GitImport) (wire.Project, error) {
	repository := fetch.Repository{URL: strings.TrimSpace(in.URL), Ref: strings.TrimSpace(in.Ref), Path: strings.TrimSpace(in.Path)}
	name := strings.TrimSuffix(path.Base(cmp.Or(strings.Trim(repository.Path, "./"), repository.URL)), ".git")
	if strings.Contains(name, "@") { // the URL has no path, and this could be its password
		name = "Imported"
	}
	name = cmp.Or(in.Name, name)
	return s.addProject(c, in.Team, &name, func(draft *store.Draft) error {
		tarball, err := s.Fetcher.OpenRepository(c.ctx(), repository, s.MaxUpload)
		switch {
		case errors.Is(err, fetch.ErrForbidden):
			return refuse(http.StatusForbidden, "forbidden", "%v", err)
		case errors.Is(err, csar.ErrTooLarge):
			return err
		case err != nil:
			return refuse(http.StatusUnprocessableEntity, "git-failed", "%v", err)
		}
		defer tarball.Close()
		return draft.ImportRepository(tarball, s.MaxUpload)
	})
}
