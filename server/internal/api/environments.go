package api

import (
	"net/http"
	"slices"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

func (s *Server) environmentRoutes() []route {
	return []route{
		{
			method: http.MethodGet, path: "/environments", id: "listEnvironments", role: user, summary: "List the environments in which your teams may deploy",
			query: pageParameters, endpoint: paged(s.listEnvironments),
		},
		{
			method: http.MethodPut, path: "/environments/{name}", id: "saveEnvironment", role: administrator, summary: "Add or replace an environment",
			endpoint: accept(http.StatusOK, s.saveEnvironment),
		},
		{
			method: http.MethodDelete, path: "/environments/{name}", id: "deleteEnvironment", role: administrator, summary: "Remove an unused environment",
			endpoint: noContent(func(c *call) error { return s.Engine.DeleteEnvironment(c.ctx(), c.Param("name")) }),
		},
	}
}

func (s *Server) listEnvironments(c *call, page store.Page) (list wire.EnvironmentList, err error) {
	all, err := s.Engine.Environments(c.ctx())
	if !c.is(administrator) {
		all = c.ownEnvironments(all)
	}
	list.Items, list.Next = pageOf(all, page, func(env wire.Environment) string { return env.Name })
	return list, err
}

// ownEnvironments gives those in which the caller's teams may deploy, without their grants or other teams.
func (c *call) ownEnvironments(all []wire.Environment) (own []wire.Environment) {
	for _, env := range all {
		teams := slices.DeleteFunc(env.Teams, func(id string) bool { return !c.inTeam(id) })
		if len(teams) > 0 {
			own = append(own, wire.Environment{
				Name: env.Name, Description: env.Description, Teams: teams,
				HTTP: []wire.HTTPHost{}, SSH: []wire.SSHHost{}, Credentials: []wire.Credential{},
			})
		}
	}
	return own
}

func (s *Server) saveEnvironment(c *call, in wire.Environment) (wire.Environment, error) {
	if in.Name != "" && in.Name != c.Param("name") {
		return wire.Environment{}, invalid("an environment cannot be renamed")
	}
	in.Name = c.Param("name")
	return s.Engine.SaveEnvironment(c.ctx(), in)
}
