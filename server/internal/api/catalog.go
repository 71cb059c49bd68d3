package api

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"net/http"
	"slices"

	"libretto/core/value"
	"libretto/server/internal/sources"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

var versionParameter = parameter{name: "version", kind: integer, description: "The number of a version: the latest unless given."}

func (s *Server) catalogRoutes() []route {
	return []route{
		{
			method: http.MethodPost, path: "/projects/{id}/publication", id: "publishProject", role: designer, summary: "Publish a project as the next version of its service",
			endpoint: accept(http.StatusCreated, s.publish),
		},
		{
			method: http.MethodGet, path: "/projects/{id}/publication", id: "getPublication", role: designer, summary: "Get the service that a project is published as",
			endpoint: reply(http.StatusOK, s.getPublication),
		},
		{
			method: http.MethodGet, path: "/catalog", id: "listServices", role: user, summary: "List the published services that you can see",
			query: append([]parameter{
				{name: "search", description: "Words that the name or the description must all have."},
				{name: "all", kind: boolean, description: "If true, also those that cannot be ordered: profiles, substitutions, and what your teams have withdrawn."},
			}, pageParameters...),
			endpoint: paged(func(c *call, page store.Page) (wire.ServiceList, error) {
				return s.Store.Services(c.ctx(), c.account.User.ID, c.QueryParam("search"), c.flag("all"), page)
			}),
		},
		{
			method: http.MethodGet, path: "/catalog/{id}", id: "getService", role: user, summary: "Get a published service",
			endpoint: reply(http.StatusOK, s.getService),
		},
		{
			method: http.MethodPatch, path: "/catalog/{id}", id: "changeService", role: designer, summary: "Change who can use a published service",
			endpoint: accept(http.StatusOK, s.changeService),
		},
		{
			method: http.MethodGet, path: "/catalog/{id}/versions", id: "listServiceVersions", role: user, summary: "List the versions of a service",
			query: pageParameters, endpoint: paged(s.listVersions),
		},
		{
			method: http.MethodGet, path: "/catalog/{id}/form", id: "getServiceForm", role: user, summary: "Get the form with which a service is ordered",
			query: []parameter{versionParameter}, endpoint: reply(http.StatusOK, s.getServiceForm),
		},
		{
			method: http.MethodGet, path: "/catalog/{id}/schema", id: "getServiceSchema", role: user, summary: "Get the inputs of a service as JSON Schema",
			query: []parameter{versionParameter}, endpoint: stream(schemaType, s.getServiceSchema),
		},
		{
			method: http.MethodGet, path: "/catalog/{id}/csar", id: "getServiceCSAR", role: user, summary: "Download a service as a CSAR",
			query: append([]parameter{versionParameter}, archiveParameters...), endpoint: stream(binaryType, s.getServiceCSAR),
		},
		{
			method: http.MethodPost, path: "/catalog/{id}/csar", id: "packServiceCSAR", role: user, summary: "Download a service as a CSAR with inputs, but for secrets",
			endpoint: s.packServiceCSAR(),
		},
	}
}

const schemaType = "application/schema+json"

// projectSource opens a revision of a project, with what its team may import. The caller must close it.
func (s *Server) projectSource(c *call, project wire.Project, revision int64) (*sources.Source, error) {
	tree, err := s.Store.ProjectTree(c.ctx(), project.ID, cmp.Or(revision, project.Revision))
	if err != nil {
		return nil, err
	}
	return sources.Stored(c.ctx(), s.Store, tree, sources.Options{Fetcher: s.Fetcher, Catalog: sources.CatalogOf(s.Store, project.Team)})
}

func (s *Server) publish(c *call, in wire.PublishRequest) (published wire.Published, err error) {
	project, err := s.project(c)
	if err != nil {
		return published, err
	}
	c.subject = project.Name
	src, err := s.projectSource(c, project, in.Revision)
	if err != nil {
		return published, err
	}
	defer src.Close()
	p := store.Publication{Team: project.Team, Project: project.ID, Revision: cmp.Or(in.Revision, project.Revision), Name: in.Name, FirstName: project.Name, Audience: in.Audience}
	p.Notes, p.Author = in.Notes, c.account.User.Name
	return s.Engine.Publish(c.ctx(), src, p)
}

func (s *Server) getPublication(c *call) (wire.Publication, error) {
	project, err := s.project(c)
	if err != nil {
		return wire.Publication{}, err
	}
	service, err := s.Store.ServiceOfProject(c.ctx(), project.ID)
	if errors.Is(err, store.ErrNotFound) {
		return wire.Publication{}, nil
	}
	return wire.Publication{Service: &service}, err
}

// service returns the service that the path names, if the caller may see it.
func (s *Server) service(c *call) (wire.ServiceSummary, error) {
	return s.Store.Service(c.ctx(), c.account.User.ID, c.Param("id"))
}

// version returns that service with one of its versions, which for 0 is the latest.
func (s *Server) version(c *call, number int64) (service wire.ServiceSummary, version store.Version, err error) {
	if service, err = s.service(c); err == nil {
		version, err = s.Store.Version(c.ctx(), service.ID, cmp.Or(number, service.Latest))
	}
	return service, version, err
}

func (s *Server) getService(c *call) (wire.Service, error) {
	summary, latest, err := s.version(c, 0)
	service := wire.Service{ServiceSummary: summary, Parts: latest.Parts, Substitutes: []string{}}
	service.Profiles = append([]string{}, slices.Sorted(maps.Keys(latest.Offer.Profiles))...)
	for _, sub := range latest.Offer.Substitutions {
		if !slices.Contains(service.Substitutes, sub.Types[0]) {
			service.Substitutes = append(service.Substitutes, sub.Types[0])
		}
	}
	return service, err
}

func (s *Server) changeService(c *call, in wire.ServiceChange) (wire.ServiceSummary, error) {
	service, err := s.service(c)
	if err != nil {
		return service, err
	} else if !c.inTeam(service.Team) {
		return service, forbidden("only the team that has published a service may change it")
	}
	return s.Store.ChangeService(c.ctx(), service.ID, in)
}

func (s *Server) listVersions(c *call, page store.Page) (wire.ServiceVersionList, error) {
	service, err := s.service(c)
	if err != nil {
		return wire.ServiceVersionList{}, err
	}
	return s.Store.Versions(c.ctx(), service.ID, page)
}

func (s *Server) getServiceForm(c *call) (wire.InputForm, error) {
	_, version, err := s.version(c, c.number("version"))
	if err != nil {
		return wire.InputForm{}, err
	}
	sheet, err := s.Engine.Sheet(c.ctx(), version.Tree)
	if err != nil {
		return wire.InputForm{}, err
	}
	return sheet.Form, nil
}

func (s *Server) getServiceSchema(c *call) error {
	service, version, err := s.version(c, c.number("version"))
	if err != nil {
		return err
	}
	sheet, err := s.Engine.Sheet(c.ctx(), version.Tree)
	if err != nil {
		return err
	}
	return c.Blob(http.StatusOK, schemaType, sheet.Schema.With("title", value.String(service.Name)).AppendJSON(nil))
}

// readPublished answers the studio, which asks for published files as it does for downloads.
func (s *Server) readPublished(c *call, location string) error {
	project, err := s.Store.Project(c.ctx(), c.account.User.ID, c.QueryParam("project"))
	if err != nil {
		return err
	}
	data, err := sources.CatalogOf(s.Store, project.Team).Read(c.ctx(), location)
	if errors.Is(err, fs.ErrNotExist) {
		return refuse(http.StatusNotFound, "not-found", "there is no such file in the catalog")
	} else if err != nil {
		return err
	}
	c.attach("import")
	return c.Blob(http.StatusOK, binaryType, data)
}
