package api

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// marker is in the name and the content of all that the first team owns.
const marker = "classified"

const markedDesign = `tosca_definitions_version: tosca_2_0
description: classified
node_types: { Classified: {} }
service_template:
  node_templates: { classified: { type: Classified } }
  outputs: { classified: { value: classified } }
`

// samples are the bodies of the routes that refuse an empty one before they look at whose the thing is.
var samples = map[string]any{"forgetNode": wire.ForgetRequest{Node: marker}, "shareResource": wire.Sharing{Share: "team"}}

// lacking are the reads that cannot succeed with what things makes, and their statuses.
var lacking = map[string]int{"fetchImport": 403, "getWorkspace": 404, "getWorkspaceFile": 404}

// things makes what paths name, in the owner's team.
type things struct {
	owner client
	made  int
}

func (w *things) name() string {
	w.made++
	return fmt.Sprint(marker, w.made)
}

func (w *things) project() string {
	return want[wire.Project](w.owner.do("POST", "/api/v1/projects/import?name="+w.name(), []byte(markedDesign)), http.StatusCreated).ID
}

// make returns a new thing of the kind that a path starts with, and whether it belongs to a team or a user.
func (w *things) make(kind string, maker client) (id string, isOwned bool) {
	c, t := w.owner, w.owner.t
	switch kind {
	case "projects":
		return w.project(), true
	case "plans":
		service, _ := w.make("catalog", maker)
		return want[wire.DeploymentPlan](c.do("POST", "/api/v1/catalog/"+service+"/plans", wire.OrderRequest{Name: w.name()}), http.StatusCreated).ID, true
	case "deployments", "deployment-names":
		plan, _ := w.make("plans", maker)
		d, _, _ := c.follow(c.apply(wire.DeploymentPlan{ID: plan}))
		return map[string]string{"deployments": d.ID, "deployment-names": d.Name}[kind], true
	case "catalog":
		published := want[map[string]any](c.do("POST", "/api/v1/projects/"+w.project()+"/publication", object{}), http.StatusCreated)
		return published["service"].(object)["id"].(string), true
	case "inventory":
		resource := wire.Registration{Name: w.name(), ResourceValues: wire.ResourceValues{Types: []string{"Classified"}}}
		return want[wire.InventoryItem](c.do("POST", "/api/v1/inventory", resource), http.StatusCreated).Name, true
	case "account":
		return want[wire.Token](maker.do("POST", "/api/v1/account/tokens", wire.NewAPIToken{Name: w.name()}), http.StatusCreated).ID, true
	case "users":
		return want[wire.UserDetails](c.do("POST", "/api/v1/users", wire.NewUser{Name: w.name(), Role: user}), http.StatusCreated).ID, false
	case "teams":
		return want[wire.TeamDetails](c.do("POST", "/api/v1/teams", wire.TeamName{Name: w.name()}), http.StatusCreated).ID, false
	case "environments":
		return want[wire.Environment](c.do("PUT", "/api/v1/environments/"+w.name(), object{"teams": []string{store.MainTeam}}), http.StatusOK).Name, false
	case "plugins":
		return "absent", false
	}
	t.Fatalf("this test cannot make a thing for /%s", kind)
	return "", false
}

// try calls a route on a thing.
func (c client) try(r route, id, team string) answer {
	c.t.Helper()
	query := url.Values{}
	for _, p := range r.query {
		if text := map[string]string{"path": "service.yaml", "url": c.url + "/healthz", "team": team}[p.name]; p.required || text != "" {
			query.Set(p.name, cmp.Or(text, marker))
		}
	}
	var body any
	if r.request.media == jsonType {
		body = cmp.Or[any](samples[r.id], struct{}{})
	} else if r.request.media != "" {
		body = []byte(markedDesign)
	}
	path := pathParameter.ReplaceAllString(strings.ReplaceAll(r.path, "{number}", "1"), id)
	return c.do(r.method, prefix+path+"?"+query.Encode(), body)
}

// TestEveryRouteAsEveryone follows from the route table, so a new route is tried without being named here.
func TestEveryRouteAsEveryone(t *testing.T) {
	owner, _ := newDeployer(t)
	w := &things{owner: owner}
	members, strangers := map[wire.Role]client{}, map[wire.Role]client{}
	for _, role := range wire.Roles {
		members[role], strangers[role] = owner.member("our "+string(role), role, "Main"), owner.member("their "+string(role), role, "Others")
	}
	kept := map[string]string{} // reads share their things
	for _, kind := range []string{"deployments", "inventory", "environments"} {
		w.make(kind, owner) // so that every list has something to give away
	}
	routes := owner.server.routes()
	signOut := slices.IndexFunc(routes, func(r route) bool { return r.id == "signOut" })
	for _, r := range append(slices.Concat(routes[:signOut], routes[signOut+1:]), routes[signOut]) {
		kind := strings.Split(r.path, "/")[1]
		id, isOwned := "", false
		if pathParameter.MatchString(r.path) {
			if id, isOwned = kept[kind], true; id == "" || r.method != http.MethodGet {
				id, isOwned = w.make(kind, members[r.role])
			}
			if isOwned && r.method == http.MethodGet {
				kept[kind] = id
			}
		}
		if r.role == anyone {
			if a := owner.with("Authorization", "").try(r, id, ""); a.status >= 500 || a.status == http.StatusUnauthorized && r.id != "signIn" {
				t.Errorf("%s gave nobody %d", a.to, a.status)
			}
			continue
		}
		for _, nobody := range []string{"", "Bearer wrong"} {
			owner.with("Authorization", nobody).try(r, id, "").refused(http.StatusUnauthorized, "unauthenticated")
		}
		var hidden answer
		for _, role := range wire.Roles {
			if role.Includes(r.role) {
				hidden = checkStranger(strangers[role], r, id, isOwned)
				continue
			}
			members[role].try(r, id, "").refused(http.StatusForbidden, "only a")
			owner.wantAudited("our "+string(role), r.id, http.StatusForbidden)
			strangers[role].try(r, id, "").refused(http.StatusForbidden, "only a")
		}
		for i, role := range wire.Roles[slices.Index(wire.Roles, r.role):] {
			if id != "" && r.method != http.MethodGet && (i > 0 || !isOwned) { // the last call may have used it up
				id, _ = w.make(kind, members[role])
			}
			checkMember(owner, members[role], role, r, id, isOwned, hidden)
		}
	}
}

// To a user, what a designer of their own team has deployed is as another team's.
func TestEveryRouteHidesFromAUserWhatWasNotOrdered(t *testing.T) {
	owner, _ := newDeployer(t)
	w, customer := &things{owner: owner}, owner.member("customer", user, "Main")
	plan := func() wire.DeploymentPlan { return owner.plan(wire.PlanRequest{Name: w.name(), Project: w.project()}) }
	d, _, _ := owner.follow(owner.apply(plan()))
	ids := map[string]string{"plans": plan().ID, "deployments": d.ID, "deployment-names": d.Name}
	for _, r := range owner.server.routes() {
		id, isNamed := ids[strings.Split(r.path, "/")[1]], pathParameter.MatchString(r.path)
		if r.role == user && (isNamed && id != "" || !isNamed && r.method == http.MethodGet) {
			r.query = slices.DeleteFunc(slices.Clone(r.query), func(p parameter) bool { return p.name == "team" }) // it is their own
			checkStranger(customer, r, id, isNamed)
		}
	}
}

// checkStranger calls as someone who has the role, in another team. A thing must look as if it were not there.
func checkStranger(c client, r route, id string, isOwned bool) answer {
	c.t.Helper()
	a := c.try(r, id, "")
	if isOwned {
		absent := c.try(r, "absent", "")
		if a.status < 400 || a.status != absent.status || !bytes.Equal(bytes.ReplaceAll(a.body, []byte(id), []byte("absent")), absent.body) {
			c.t.Errorf("%s gave another team %d %s, but for what is absent %d %s", a.to, a.status, a.body, absent.status, absent.body)
		}
	}
	seesAll := r.role == administrator || r.id == "listEnvironments" && c.role() == administrator
	if r.method == http.MethodGet && !isOwned && !seesAll && bytes.Contains(bytes.ToLower(a.body), []byte(marker)) {
		c.t.Errorf("%s gave another team %s", a.to, a.body)
	}
	if slices.ContainsFunc(r.query, func(p parameter) bool { return p.name == "team" }) && r.id != "listUsers" {
		c.try(r, id, store.MainTeam).refused(http.StatusForbidden, "not a member")
	}
	return a
}

func checkMember(owner, c client, role wire.Role, r route, id string, isOwned bool, hidden answer) {
	c.t.Helper()
	switch a := c.try(r, id, ""); {
	case r.method == http.MethodGet && a.status != http.StatusOK && a.status != lacking[r.id],
		r.method != http.MethodGet && (a.status >= 500 || a.status == http.StatusUnauthorized || a.status == http.StatusForbidden):
		c.t.Errorf("%s gave a %s of the team %d %s", a.to, role, a.status, a.body)
	case isOwned && a.status == hidden.status && bytes.Equal(a.body, hidden.body):
		c.t.Errorf("%s gave its team what it gave another, so it needs a sample: %s", a.to, a.body)
	case r.audit == always || r.audit == unlessGet && r.method != http.MethodGet:
		owner.wantAudited("our "+string(role), r.id, a.status)
	}
}

func (c client) role() wire.Role {
	return want[wire.Session](c.do("GET", "/api/v1/session", nil), http.StatusOK).User.Role
}

// wantAudited checks the newest entry of the audit log, and returns it.
func (c client) wantAudited(name, action string, status int) wire.AuditEntry {
	c.t.Helper()
	log, err := c.server.Store.AuditLog(c.t.Context(), "", store.Page{Limit: 1})
	must(c.t, err)
	e := log.Items[0]
	if e.User != name || e.Action != action || e.Status != status {
		c.t.Errorf("the audit log ends with %+v, not with %s, %s and %d", e, name, action, status)
	}
	return e
}

// The test above takes the table's word for each role. This one says what the table may say.
func TestTheRolesOfTheTable(t *testing.T) {
	floors := map[wire.Role]*regexp.Regexp{
		administrator: regexp.MustCompile(`^\w+ /(users|teams|audit)|^(POST|PUT|PATCH|DELETE) /(environments|plugins|inventory)|/forget$`),
		designer:      regexp.MustCompile(`^\w+ /(projects|imports|inventory|plugins)|^POST /plans(/upload)?$|/(workflows|notifications|export)$`),
	}
	givesOut := regexp.MustCompile(`/deployments/.*/(output|file|workspace.tar.gz|csar)$|/projects/.*/csar$|^POST .*/(export|csar)$`)
	public := regexp.MustCompile(`^(GET /openapi.json|GET /session/options|POST /session|POST /session/visits)$`)
	for _, r := range new(Server).routes() {
		name := r.method + " " + r.path
		if public.MatchString(name) != (r.role == anyone) || r.role != anyone && !r.role.Includes(user) {
			t.Errorf("%s is for %q", name, r.role)
		}
		if givesOut.MatchString(name) && r.audit != always && (r.audit == never || r.method == http.MethodGet) {
			t.Errorf("%s must be in the audit log", name)
		}
		for least, pattern := range floors {
			if pattern.MatchString(name) && !r.role.Includes(least) {
				t.Errorf("%s must need a %s", name, least)
			}
		}
	}
}

func TestARouteWithoutARoleIsClosed(t *testing.T) {
	c := newClient(t)
	c.server.echo.GET("/forgotten", c.server.handler(route{endpoint: noContent(func(*call) error { return nil })}))
	c.do("GET", "/forgotten", nil).refused(http.StatusForbidden, "no role")
	c.with("Authorization", "").do("GET", "/forgotten", nil).expect(http.StatusUnauthorized)
}

func TestABodyCannotNameAnotherTeamsThings(t *testing.T) {
	owner, project := newDeployer(t)
	stranger := owner.member("stranger", administrator, "Others")
	owner.do("PUT", "/api/v1/environments/lab", object{"teams": []string{store.MainTeam}}).expect(http.StatusOK)
	own := want[wire.Project](stranger.do("POST", "/api/v1/projects/import", []byte(markedDesign)), http.StatusCreated)
	stranger.do("POST", "/api/v1/plans", wire.PlanRequest{Name: "a", Project: project.ID}).refused(http.StatusNotFound, "project")
	stranger.do("POST", "/api/v1/plans", wire.PlanRequest{Name: "a", Project: own.ID, Environment: "lab"}).refused(http.StatusUnprocessableEntity, "this team may deploy")
	for path, body := range map[string]any{
		"plans": wire.PlanRequest{Name: "a", Project: own.ID, Team: store.MainTeam}, "projects": wire.NewProject{Name: "a", Team: "Main"},
		"inventory": object{"name": "a", "team": store.MainTeam}, "projects/import-git": object{"url": owner.url + "/a.git", "team": store.MainTeam},
	} {
		stranger.do("POST", "/api/v1/"+path, body).refused(http.StatusForbidden, "not a member")
	}
}
