package api

import (
	"net/http"
	"net/url"
	"slices"
	"sync"
	"testing"

	"libretto/server/internal/wire"
)

func TestTheLastAdministratorStays(t *testing.T) {
	owner := newClient(t)
	owner.member("no way in", administrator)
	for _, change := range []wire.UserChange{{Disabled: new(true)}, {Role: new(designer)}} {
		owner.do("PATCH", "/api/v1/users/owner", change).refused(http.StatusConflict, "no administrator")
	}
	owner.do("DELETE", "/api/v1/users/owner", nil).refused(http.StatusConflict, "disable it")

	deputy, operator := owner.addUser("deputy", administrator), owner.addUser("operator", administrator)
	asDeputy, asOperator := owner.as(deputy.ID), owner.as(operator.ID)
	owner.do("PATCH", "/api/v1/users/owner", wire.UserChange{Disabled: new(true)}).expect(http.StatusOK)
	var both sync.WaitGroup
	var statuses [2]int
	both.Go(func() { statuses[0] = asDeputy.do("DELETE", "/api/v1/users/"+operator.ID, nil).status })
	both.Go(func() { statuses[1] = asOperator.do("DELETE", "/api/v1/users/"+deputy.ID, nil).status })
	if both.Wait(); statuses[0] == statuses[1] || !slices.Contains(statuses[:], http.StatusNoContent) {
		t.Errorf("deleting each other gave %v", statuses)
	}
}

func TestARefusedChangeOfAUserChangesNothing(t *testing.T) {
	c := newClient(t)
	customer := c.addUser("customer", user)
	c.do("PATCH", "/api/v1/users/owner", wire.UserChange{Email: new("a@example.com")}).expect(http.StatusOK)
	for text, change := range map[string]wire.UserChange{
		"already a user": {Name: new("ＡDMIN")}, "empty": {Name: new(" ")}, "not an email": {Email: new("Customer <a@b.c>")},
		"another user": {Email: new(" A@example.com")}, "the role must": {Role: new(anyone)}, "no team": {Teams: &[]string{"none"}},
	} {
		change.Disabled = new(true)
		a := c.do("PATCH", "/api/v1/users/"+customer.ID, change)
		a.refused(a.status, text)
	}
	if now := want[wire.UserDetails](c.do("GET", "/api/v1/users/"+customer.ID, nil), http.StatusOK); now.User != customer.User || len(now.Teams) != 1 {
		t.Errorf("%+v has become %+v", customer, now)
	}
}

func TestOnlyAnEmptyTeamIsDeleted(t *testing.T) {
	owner := newClient(t)
	architect := owner.member("architect", designer, "Web")
	project := want[wire.Project](architect.do("POST", "/api/v1/projects", wire.NewProject{Name: "p"}), http.StatusCreated)
	owner.do("POST", "/api/v1/teams", wire.TeamName{Name: "WEB"}).refused(http.StatusConflict, "already a team")
	owner.do("DELETE", "/api/v1/teams/main", nil).refused(http.StatusConflict, "first team")
	owner.do("DELETE", "/api/v1/teams/"+project.Team, nil).refused(http.StatusConflict, "has projects")
	architect.do("DELETE", "/api/v1/projects/"+project.ID, nil).expect(http.StatusNoContent)
	if e := owner.wantAudited("architect", "deleteProject", http.StatusNoContent); e.Subject != "p" {
		t.Errorf("the project is not named in %+v", e)
	}
	owner.do("DELETE", "/api/v1/teams/"+project.Team, nil).expect(http.StatusNoContent)
	architect.do("POST", "/api/v1/projects", wire.NewProject{Name: "p"}).refused(http.StatusForbidden, "any team yet")
}

func TestPagesAddUpToTheirList(t *testing.T) {
	c, _ := newDeployer(t)
	for _, name := range []string{"b", "a_c", "Abc", "é"} {
		c.member(name, user, name)
		c.do("POST", "/api/v1/account/tokens", wire.NewAPIToken{Name: name}).expect(http.StatusCreated)
		c.do("PUT", "/api/v1/environments/e"+string(rune('a'+len(name))), object{}).expect(http.StatusOK)
	}
	type page struct {
		Items []struct{ ID, Name string }
		Next  string
	}
	for _, list := range []string{"users", "teams", "audit", "account/tokens", "environments", "plugins"} {
		var whole, gathered page
		c.read("/api/v1/"+list, &whole)
		for first := true; first || gathered.Next != ""; first = false {
			var one page
			c.read("/api/v1/"+list+"?limit=2&after="+url.QueryEscape(gathered.Next), &one)
			gathered = page{append(gathered.Items, one.Items...), one.Next}
		}
		if len(whole.Items) < 3 || !slices.Equal(whole.Items, gathered.Items) {
			t.Errorf("%s is %v, but its pages are %v", list, whole, gathered)
		}
	}
	if found := want[wire.UserList](c.do("GET", "/api/v1/users?search=A_", nil), http.StatusOK); len(found.Items) != 1 {
		t.Errorf("a search for A_ finds %+v", found)
	}
}
