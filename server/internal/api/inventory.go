package api

import (
	"net/http"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

func (s *Server) inventoryRoutes() []route {
	team := parameter{name: "team", description: "The id or name of the team whose inventory it is. Left out, your first."}
	return []route{
		{
			method: http.MethodGet, path: "/inventory", id: "listInventory", role: designer, summary: "List a team's nodes, and those that are shared with it",
			query: append([]parameter{team}, pageParameters...), endpoint: paged(s.listInventory),
		},
		{
			method: http.MethodPost, path: "/inventory", id: "registerResource", role: administrator, summary: "Register a resource that exists already",
			endpoint: accept(http.StatusCreated, s.registerResource),
		},
		{
			method: http.MethodPut, path: "/inventory/{name}/sharing", id: "shareResource", role: administrator, summary: "Say who may borrow a registered resource",
			query: []parameter{team}, endpoint: accept(http.StatusOK, s.shareResource),
		},
		{
			method: http.MethodDelete, path: "/inventory/{name}", id: "unregisterResource", role: administrator, summary: "Remove a registered resource",
			query: []parameter{team}, endpoint: noContent(s.unregisterResource),
		},
	}
}

func (s *Server) listInventory(c *call, page store.Page) (wire.InventoryList, error) {
	team, err := c.team(c.QueryParam("team"))
	if err != nil {
		return wire.InventoryList{}, err
	}
	return s.Store.Inventory(c.ctx(), team, page)
}

func (s *Server) registerResource(c *call, in wire.Registration) (item wire.InventoryItem, err error) {
	team, err := c.team(in.Team)
	if err != nil {
		return item, err
	}
	return s.Engine.Register(c.ctx(), team, in)
}

func (s *Server) shareResource(c *call, in wire.Sharing) (wire.Sharing, error) {
	team, err := c.team(c.QueryParam("team"))
	if err != nil {
		return in, err
	}
	return in, s.Engine.Share(c.ctx(), team, c.Param("name"), in)
}

func (s *Server) unregisterResource(c *call) error {
	team, err := c.team(c.QueryParam("team"))
	if err != nil {
		return err
	}
	return s.Store.Unregister(c.ctx(), team, c.Param("name"))
}
