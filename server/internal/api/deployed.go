package api

import (
	"cmp"
	"net/http"
	"slices"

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
	published, err := s.Store.PublishedNodes(c.ctx(), project.ID)
	if err != nil {
		return wire.DeployedNodes{}, err
	}
	nodes, err := s.Engine.DeployedNodes(c.ctx(), func(d store.Deployment) bool {
		return d.Project == project.ID || d.Project == "" && d.Team == project.Team
	})
	return wire.DeployedNodes{IDs: union(nodes.IDs, published.IDs), Revisions: union(nodes.Revisions, published.Revisions)}, err
}

func union[T cmp.Ordered](a, b []T) []T {
	all := append(append([]T{}, a...), b...)
	slices.Sort(all)
	return slices.Compact(all)
}
