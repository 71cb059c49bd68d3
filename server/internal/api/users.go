package api

import (
	"net/http"
	"slices"
	"strings"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

func (s *Server) userRoutes() []route {
	return []route{
		{
			method: http.MethodGet, path: "/users", id: "listUsers", role: administrator, summary: "List the users",
			query: append([]parameter{
				{name: "search", description: "List only those whose name or email address holds this text."},
				{name: "team", description: "List only the members of the team with this id."},
			}, pageParameters...),
			endpoint: paged(func(c *call, page store.Page) (wire.UserList, error) {
				return s.Store.Users(c.ctx(), store.UserFilter{Search: c.QueryParam("search"), Team: c.QueryParam("team")}, page)
			}),
		},
		{
			method: http.MethodPost, path: "/users", id: "createUser", role: administrator, summary: "Add a user",
			endpoint: accept(http.StatusCreated, s.createUser),
		},
		{
			method: http.MethodGet, path: "/users/{id}", id: "getUser", role: administrator, summary: "Get a user",
			endpoint: reply(http.StatusOK, s.namedUser),
		},
		{
			method: http.MethodPatch, path: "/users/{id}", id: "changeUser", role: administrator, summary: "Change a user",
			endpoint: accept(http.StatusOK, s.changeUser),
		},
		{
			method: http.MethodDelete, path: "/users/{id}", id: "deleteUser", role: administrator, summary: "Delete a user",
			endpoint: noContent(func(c *call) error {
				if _, err := s.namedUser(c); err != nil {
					return err
				}
				return s.Store.DeleteUser(c.ctx(), c.Param("id"))
			}),
		},
	}
}

func (s *Server) teamRoutes() []route {
	return []route{
		{
			method: http.MethodGet, path: "/teams", id: "listTeams", role: administrator, summary: "List all the teams",
			query: pageParameters, endpoint: paged(func(c *call, page store.Page) (wire.TeamList, error) { return s.Store.Teams(c.ctx(), page) }),
		},
		{
			method: http.MethodPost, path: "/teams", id: "createTeam", role: administrator, summary: "Add a team",
			endpoint: accept(http.StatusCreated, func(c *call, in wire.TeamName) (wire.TeamDetails, error) {
				return s.Store.CreateTeam(c.ctx(), in.Name)
			}),
		},
		{
			method: http.MethodPatch, path: "/teams/{id}", id: "renameTeam", role: administrator, summary: "Rename a team",
			endpoint: accept(http.StatusOK, func(c *call, in wire.TeamName) (wire.TeamDetails, error) {
				return s.Store.RenameTeam(c.ctx(), c.Param("id"), in.Name)
			}),
		},
		{
			method: http.MethodDelete, path: "/teams/{id}", id: "deleteTeam", role: administrator, summary: "Delete a team",
			endpoint: noContent(s.deleteTeam),
		},
	}
}

// namedUser returns the user that the path names.
func (s *Server) namedUser(c *call) (wire.UserDetails, error) {
	named, err := s.Store.User(c.ctx(), c.Param("id"))
	c.subject = named.Name
	return named, err
}

func (s *Server) createUser(c *call, in wire.NewUser) (wire.UserDetails, error) {
	c.subject = in.Name
	added, err := s.Store.CreateUser(c.ctx(), in)
	if err == nil {
		c.subject = describeChange(wire.UserDetails{User: wire.User{Name: added.Name}}, added, false)
	}
	return added, err
}

func (s *Server) changeUser(c *call, in wire.UserChange) (wire.UserDetails, error) {
	before, err := s.namedUser(c)
	if err != nil {
		return before, err
	}
	after, err := s.Store.ChangeUser(c.ctx(), c.account.User.ID, before.ID, in)
	if err == nil {
		c.subject = describeChange(before, after, in.Password != nil)
	}
	return after, err
}

// describeChange says for the audit log what became of a user.
func describeChange(before, after wire.UserDetails, hasNewPassword bool) string {
	var changes []string
	note := func(happened bool, text string) {
		if happened {
			changes = append(changes, text)
		}
	}
	note(after.Name != before.Name, "renamed to "+after.Name)
	note(after.Email != before.Email, "email "+after.Email)
	note(after.Role != before.Role, "role "+string(after.Role))
	note(after.Disabled && !before.Disabled, "disabled")
	note(before.Disabled && !after.Disabled, "enabled")
	note(before.Linked && !after.Linked, "unlinked")
	note(hasNewPassword, "new password")
	for _, team := range slices.Concat(after.Teams, before.Teams) {
		note(!hasTeam(before.Teams, team.ID), "joined "+team.Name)
		note(!hasTeam(after.Teams, team.ID), "left "+team.Name)
	}
	return strings.TrimSuffix(before.Name+": "+strings.Join(changes, ", "), ": ")
}

func (s *Server) deleteTeam(c *call) error {
	team, err := s.Store.Team(c.ctx(), c.Param("id"))
	if err != nil {
		return err
	}
	c.subject = team.Name
	return s.Store.DeleteTeam(c.ctx(), team.Team)
}
