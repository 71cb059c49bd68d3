package api

import (
	"net/http"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

func (s *Server) deployedRoutes() []route {
	return []route{{
		method: http.MethodGet, path: "/projects/{id}/deployed-nodes", id: "getDeployedNodes", role: designer, summary: "List the nodes that were deployed from a project",
		endpoint: reply(http.StatusOK, s.deployedNodes),
	}}
}

func (s *Server) deployedNodes(c *call) (wire.DeployedNodes, error) {
	project, err := s.project(c)
	if err != nil {
		return wire.DeployedNodes{}, err
	}
	return s.Engine.DeployedNodes(c.ctx(), func(d store.Deployment) bool {
		return d.Project == project.ID || d.Project == "" && d.Team == project.Team
	})
}
