package api

import (
	"cmp"
	"context"
	"net/http"
	"reflect"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// auditing says which calls of a route go into the audit log, besides those that are forbidden.
type auditing int

const (
	// unlessGet is the default: every call, if the route is not a GET.
	unlessGet auditing = iota
	// always is for a GET that signs in, or gives out a secret, inputs or a whole design.
	always
	// never is for what changes nothing, or comes at every keystroke and has a history of its own.
	never
)

func (s *Server) auditRoutes() []route {
	return []route{{
		method: http.MethodGet, path: "/audit", id: "listAuditEntries", role: administrator, summary: "List what was done and tried, the newest first",
		query: append([]parameter{{name: "search", description: "List only the entries that hold this text."}}, pageParameters...),
		endpoint: paged(func(c *call, page store.Page) (wire.AuditEntryList, error) {
			return s.Store.AuditLog(c.ctx(), c.QueryParam("search"), page)
		}),
	}}
}

// record runs as a reply's status goes out, so whoever has seen the reply can find its entry.
func (s *Server) record(c *call, r route) {
	status := c.Response().Status
	isAudited := r.audit == always || r.audit == unlessGet && r.method != http.MethodGet || status == http.StatusForbidden
	// A stranger leaves an entry only by an attempt to sign in that was counted, so they cannot fill the disk.
	isKnown := c.account.User.ID != "" || c.subject != "" && status != http.StatusTooManyRequests
	if !isAudited || !isKnown {
		return
	}
	err := s.Store.Record(context.WithoutCancel(c.ctx()), wire.AuditEntry{
		User: c.account.User.Name, Token: c.account.APIToken, Address: c.RealIP(), Action: r.id, Summary: r.summary,
		Path: c.Request().URL.Path, Subject: cmp.Or(c.subject, c.Param("name")), Status: status,
	})
	if err != nil {
		s.Log.Error("the audit log lacks an entry", "user", c.account.User.Name, "action", r.id, "path", c.Request().URL.Path, "status", status, "error", err)
	}
}

// nameOf returns the Name of a reply that has one.
func nameOf(reply any) string {
	if v := reflect.ValueOf(reply); v.Kind() == reflect.Struct {
		if name := v.FieldByName("Name"); name.Kind() == reflect.String {
			return name.String()
		}
	}
	return ""
}
