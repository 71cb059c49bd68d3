package api

import (
	"errors"
	"net/http"

	"libretto/server/internal/sources"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// remoteRoutes are those that the command line needs, beyond what the pages do.
func (s *Server) remoteRoutes() []route {
	return []route{
		{
			method: http.MethodPost, path: "/plans/upload", id: "planFromUpload", role: designer, audit: never,
			summary: "Plan from an uploaded template",
			maxBody: s.MaxUpload, endpoint: withTemplate(s, func(in wire.PlanRequest) string { return in.Team }, s.planFromUpload),
		},
		{
			method: http.MethodPost, path: "/catalog/upload", id: "publishUpload", role: designer, summary: "Publish an uploaded template",
			maxBody: s.MaxUpload, endpoint: withTemplate(s, func(in wire.UploadedPublication) string { return in.Team }, s.publishUpload),
		},
		{
			method: http.MethodGet, path: "/deployment-names/{name}", id: "findDeployment", role: user, summary: "Find a deployment by its name",
			query: []parameter{
				{name: "team", description: "The id or name of the team that has it. Left out, your first."},
				{name: "deleted", kind: boolean, description: "If true, the latest of that name is found even if it has been deleted."},
			},
			endpoint: reply(http.StatusOK, s.findDeployment),
		},
	}
}

func (s *Server) findDeployment(c *call) (wire.DeploymentSummary, error) {
	team, err := c.team(c.QueryParam("team"))
	if err != nil {
		return wire.DeploymentSummary{}, err
	}
	find := s.Store.DeploymentNamed
	if c.flag("deleted") {
		find = s.Store.DeploymentEverNamed
	}
	d, err := find(c.ctx(), team, c.Param("name"))
	if err == nil {
		d, err = s.Store.DeploymentOf(c.ctx(), c.account.User.ID, d.ID)
	}
	if errors.Is(err, store.ErrNotFound) {
		err = refuse(http.StatusNotFound, "not-found", "a deployment named %q was not found", c.Param("name"))
	}
	return d.DeploymentSummary, err
}

func (s *Server) planFromUpload(c *call, in wire.PlanRequest, src *sources.Source) (wire.DeploymentPlan, error) {
	if in.Project != "" || in.Errand != nil {
		return wire.DeploymentPlan{}, invalid("an uploaded template goes with neither a project nor an errand")
	}
	return s.plan(c, in, src)
}

func (s *Server) publishUpload(c *call, in wire.UploadedPublication, src *sources.Source) (wire.Published, error) {
	team, err := c.team(in.Team)
	if c.subject = in.Name; err != nil {
		return wire.Published{}, err
	}
	p := store.Publication{Team: team, Name: in.Name, Audience: in.Audience}
	p.Notes, p.Author = in.Notes, c.account.User.Name
	return s.Engine.Publish(c.ctx(), src, p)
}
