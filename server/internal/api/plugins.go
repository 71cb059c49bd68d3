package api

import (
	"net/http"

	"libretto/server/internal/sandbox"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

func (s *Server) pluginRoutes() []route {
	return []route{
		{
			method: http.MethodGet, path: "/plugins", id: "listPlugins", role: designer, summary: "List the built-in and the installed plugins",
			query: pageParameters, endpoint: paged(func(c *call, page store.Page) (list wire.PluginList, err error) {
				all, err := s.Engine.Plugins(c.ctx())
				list.Items, list.Next = pageOf(all, page, func(p wire.Plugin) string { return p.Name })
				return list, err
			}),
		},
		{
			method: http.MethodPost, path: "/plugins", id: "installPlugin", role: administrator, summary: "Install or replace a plugin",
			maxBody: sandbox.MaxCode*4/3 + defaultMaxBody,
			endpoint: accept(http.StatusCreated, func(c *call, in wire.NewPlugin) (wire.Plugin, error) {
				return s.Engine.InstallPlugin(c.ctx(), in)
			}),
		},
		{
			method: http.MethodPost, path: "/functions", id: "computeFunction", role: designer, audit: never, summary: "Compute a function of an installed plugin",
			endpoint: accept(http.StatusOK, func(c *call, in wire.FunctionCall) (wire.FunctionAnswer, error) { return s.Engine.Compute(c.ctx(), in) }),
		},
		{
			method: http.MethodDelete, path: "/plugins/{name}", id: "removePlugin", role: administrator, summary: "Remove an installed plugin",
			endpoint: noContent(func(c *call) error { return s.Store.DeletePlugin(c.ctx(), c.Param("name")) }),
		},
	}
}
