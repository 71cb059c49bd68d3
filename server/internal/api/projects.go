package api

import (
	"cmp"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"

	"libretto/core/csar"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

var filenameParameter = parameter{name: "filename", description: "The name of the uploaded file. A lone TOSCA file keeps it."}

func (s *Server) projectRoutes() []route {
	return []route{
		{
			method: http.MethodGet, path: "/projects", id: "listProjects", role: designer, summary: "List the projects of your teams",
			query: pageParameters, endpoint: paged(s.listProjects),
		},
		{
			method: http.MethodPost, path: "/projects", id: "createProject", role: designer, summary: "Create a project, empty or from an example",
			endpoint: accept(http.StatusCreated, s.createProject),
		},
		{
			method: http.MethodPost, path: "/projects/import", id: "importProject", role: designer, summary: "Create a project from a TOSCA file or a CSAR",
			query: []parameter{
				filenameParameter,
				{name: "name", description: "The project's name; by default made from the file's, or if that says nothing the template_name."},
				{name: "team", description: "The team that will own it; by default your first."},
			},
			maxBody: s.MaxUpload, endpoint: upload(s.importProject),
		},
		{
			method: http.MethodPost, path: "/projects/import-git", id: "importRepository", role: designer, summary: "Create a project from a git repository on a host that an administrator allows",
			endpoint: accept(http.StatusCreated, s.importRepository),
		},
		{
			method: http.MethodGet, path: "/projects/{id}", id: "getProject", role: designer, summary: "Get a project",
			endpoint: reply(http.StatusOK, s.project),
		},
		{
			method: http.MethodPatch, path: "/projects/{id}", id: "renameProject", role: designer, summary: "Rename a project",
			endpoint: accept(http.StatusOK, s.renameProject),
		},
		{
			method: http.MethodDelete, path: "/projects/{id}", id: "deleteProject", role: designer, summary: "Delete a project and its history",
			endpoint: noContent(s.deleteProject),
		},
	}
}

// project returns the project that the path names, if it belongs to one of the caller's teams.
func (s *Server) project(c *call) (wire.Project, error) {
	project, err := s.Store.Project(c.ctx(), c.account.User.ID, c.Param("id"))
	c.subject = project.Name
	return project, err
}

func (s *Server) listProjects(c *call, page store.Page) (wire.ProjectList, error) {
	return s.Store.Projects(c.ctx(), c.account.User.ID, page)
}

func (s *Server) createProject(c *call, in wire.NewProject) (wire.Project, error) {
	return s.addProject(c, in.Team, &in.Name, func(draft *store.Draft) error {
		if in.Example == "" {
			return draft.StartEmpty()
		}
		return copyExample(c.ctx(), draft, in.Example)
	})
}

func (s *Server) importProject(c *call, content io.Reader) (wire.Project, error) {
	filename, given := c.QueryParam("filename"), c.QueryParam("name")
	name := cmp.Or(given, stem(filename), "Imported")
	isTelling := given != "" || !slices.Contains([]string{"imported", "service", "main", "template", "topology"}, strings.ToLower(name))
	return s.addProject(c, c.QueryParam("team"), &name, func(draft *store.Draft) error {
		err := draft.Import(content, filename, s.MaxUpload)
		if err == nil && !isTelling {
			name = cmp.Or(draft.TemplateName(), name)
		}
		return err
	})
}

// addProject checks the team and the name before fill, which may be a long upload and may find a better name.
func (s *Server) addProject(c *call, team string, name *string, fill func(*store.Draft) error) (wire.Project, error) {
	team, err := c.team(team)
	if err != nil {
		return wire.Project{}, err
	}
	if _, err := store.CleanName(*name); err != nil {
		return wire.Project{}, err
	}
	draft := s.Store.NewDraft()
	defer draft.Discard()
	if err := fill(draft); err != nil {
		return wire.Project{}, err
	}
	return s.Store.CreateProject(c.ctx(), c.account.User.ID, team, *name, draft)
}

// stem returns a file's name without its folders and its known extensions.
func stem(filename string) string {
	name := filename[strings.LastIndexAny(filename, `/\`)+1:]
	for path.Ext(name) != "" {
		if _, isArchive := csar.FormatOf(name); !isArchive && !csar.IsDefinition(name) {
			break
		}
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return strings.TrimSpace(name)
}

func (s *Server) renameProject(c *call, in wire.RenameProject) (wire.Project, error) {
	project, err := s.project(c)
	if err != nil {
		return wire.Project{}, err
	}
	if err := s.Store.RenameProject(c.ctx(), project.ID, in.Name); err != nil {
		return wire.Project{}, err
	}
	return s.project(c)
}

func (s *Server) deleteProject(c *call) error {
	project, err := s.project(c)
	if err != nil {
		return err
	}
	return s.Store.DeleteProject(c.ctx(), project.ID)
}
