package api

import (
	"net/http"
	"strconv"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

func (s *Server) runRoutes() []route {
	return []route{
		{
			method: http.MethodGet, path: "/deployments/{id}/runs", id: "listRuns", role: user, summary: "List a deployment's runs, the latest first",
			query: pageParameters, endpoint: paged(s.listRuns),
		},
		{
			method: http.MethodGet, path: "/deployments/{id}/runs/{number}", id: "getRun", role: user, summary: "Get a run with its steps",
			endpoint: reply(http.StatusOK, s.getRun),
		},
		{
			method: http.MethodGet, path: "/deployments/{id}/runs/{number}/events", id: "listRunEvents", role: user, summary: "List what a run has done so far",
			query: pageParameters, endpoint: paged(s.listRunEvents),
		},
	}
}

func (s *Server) listRuns(c *call, page store.Page) (wire.RunList, error) {
	d, err := s.deployment(c)
	if err != nil {
		return wire.RunList{}, err
	}
	return s.Store.Runs(c.ctx(), d.ID, page)
}

func (s *Server) numberedRun(c *call, d store.Deployment, text string) (store.Run, error) {
	number, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return store.Run{}, invalid("a run is named by its number")
	}
	return s.Store.RunNumbered(c.ctx(), d.ID, number)
}

func (s *Server) getRun(c *call) (run wire.DeploymentRun, err error) {
	d, err := s.deployment(c)
	if err != nil {
		return run, err
	}
	row, err := s.numberedRun(c, d, c.Param("number"))
	if err != nil {
		return run, err
	}
	run.RunSummary = row.RunSummary
	run.Steps, err = s.Store.Steps(c.ctx(), row.ID)
	return run, err
}

func (s *Server) listRunEvents(c *call, page store.Page) (wire.RunEventList, error) {
	d, err := s.deployment(c)
	if err != nil {
		return wire.RunEventList{}, err
	}
	run, err := s.numberedRun(c, d, c.Param("number"))
	if err != nil {
		return wire.RunEventList{}, err
	}
	return s.Store.EventPage(c.ctx(), run.ID, page)
}
