package api

import (
	"net/http"
	"slices"

	"libretto/server/internal/sandbox"
	"libretto/server/internal/wire"
)

func (s *Server) environmentRoutes() []route {
	return []route{
		{
			method: http.MethodGet, path: "/environments", id: "listEnvironments", summary: "List the environments in which your teams may deploy",
			endpoint: reply(http.StatusOK, s.listEnvironments),
		},
		{
			method: http.MethodPut, path: "/environments/{name}", id: "saveEnvironment", summary: "Add or replace an environment, as an administrator",
			endpoint: forAdministrators(accept(http.StatusOK, s.saveEnvironment)),
		},
		{
			method: http.MethodDelete, path: "/environments/{name}", id: "deleteEnvironment", summary: "Remove an unused environment, as an administrator",
			endpoint: forAdministrators(noContent(func(c *call) error { return s.Engine.DeleteEnvironment(c.ctx(), c.Param("name")) })),
		},
		{
			method: http.MethodGet, path: "/teams", id: "listTeams", summary: "List all the teams, as an administrator",
			endpoint: forAdministrators(reply(http.StatusOK, func(c *call) (list wire.TeamList, err error) {
				list.Items, err = s.Store.Teams(c.ctx())
				return list, err
			})),
		},
		{
			method: http.MethodGet, path: "/plugins", id: "listPlugins", summary: "List the built-in and the installed plugins",
			endpoint: reply(http.StatusOK, func(c *call) (list wire.PluginList, err error) {
				list.Items, err = s.Engine.Plugins(c.ctx())
				return list, err
			}),
		},
		{
			method: http.MethodPost, path: "/plugins", id: "installPlugin", summary: "Install or replace a plugin, as an administrator",
			maxBody: sandbox.MaxCode*4/3 + defaultMaxBody,
			endpoint: forAdministrators(accept(http.StatusCreated, func(c *call, in wire.NewPlugin) (wire.Plugin, error) {
				return s.Engine.InstallPlugin(c.ctx(), in)
			})),
		},
		{
			method: http.MethodDelete, path: "/plugins/{name}", id: "removePlugin", summary: "Remove an installed plugin, as an administrator",
			endpoint: forAdministrators(noContent(func(c *call) error { return s.Store.DeletePlugin(c.ctx(), c.Param("name")) })),
		},
	}
}

func (c *call) isAdministrator() bool { return c.account.User.Role == "administrator" }

// forAdministrators refuses anyone else before the request's body is read.
func forAdministrators(e endpoint) endpoint {
	handle := e.handle
	e.handle = func(c *call) error {
		if !c.isAdministrator() {
			return refuse(http.StatusForbidden, "forbidden", "only an administrator may do that")
		}
		return handle(c)
	}
	return e
}

func (s *Server) listEnvironments(c *call) (wire.EnvironmentList, error) {
	all, err := s.Engine.Environments(c.ctx())
	if c.isAdministrator() {
		return wire.EnvironmentList{Items: all}, err
	}
	list := wire.EnvironmentList{Items: []wire.Environment{}}
	for _, env := range all {
		teams := slices.DeleteFunc(env.Teams, func(id string) bool {
			return !slices.ContainsFunc(c.account.Teams, func(t wire.Team) bool { return t.ID == id })
		})
		if len(teams) > 0 {
			list.Items = append(list.Items, wire.Environment{
				Name: env.Name, Description: env.Description, Teams: teams,
				HTTP: []wire.HTTPHost{}, SSH: []wire.SSHHost{}, Credentials: []wire.Credential{},
			})
		}
	}
	return list, err
}

func (s *Server) saveEnvironment(c *call, in wire.Environment) (wire.Environment, error) {
	if in.Name != "" && in.Name != c.Param("name") {
		return wire.Environment{}, invalid("an environment cannot be renamed")
	}
	in.Name = c.Param("name")
	return s.Engine.SaveEnvironment(c.ctx(), in)
}
