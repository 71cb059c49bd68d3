package api

import (
	"bytes"
	"net/http"
	"strings"
	"testing"

	"libretto/server/internal/wire"
)

func TestALenderLearnsOnlyTheTeamOfAForeignBorrower(t *testing.T) {
	owner, _ := newDeployer(t)
	stranger := owner.stranger()
	owner.do("POST", "/api/v1/inventory", object{"name": "rack", "types": []string{"Rack"}, "share": "all"}).expect(http.StatusCreated)
	project := stranger.design("p", "service.yaml", preamble+"node_types: { Rack: {} }\nservice_template: { node_templates: { a: { type: Rack, directives: [ select ] } } }\n")
	stranger.carryOut(stranger.do("POST", "/api/v1/plans", wire.PlanRequest{Name: marker, Project: project}))
	for _, a := range []answer{owner.do("GET", "/api/v1/inventory", nil), owner.do("DELETE", "/api/v1/inventory/rack", nil)} {
		if bytes.Contains(a.body, []byte(marker)) || !bytes.Contains(a.body, []byte("of team Elsewhere")) {
			t.Errorf("%s gave %s", a.to, a.body)
		}
	}
}

// rack is a design of one node with these keynames, which tells where that node is.
func rack(keynames string) string {
	return preamble + "node_types: { Rack: { properties: { at: { type: string, required: false } } } }\n" +
		"service_template:\n  node_templates: { a: { type: Rack, " + keynames + " } }\n  outputs: { at: { value: { $get_property: [ a, at ] } } }\n"
}

var borrowsOrMakes = rack("directives: [ select, create ], properties: { at: made }")

func trusting(team, design string) string {
	return strings.Replace(design, "service_template:\n", "service_template:\n  metadata: { trusted_teams: [ "+team+" ] }\n", 1)
}

// wantRack carries out a plan, and checks where its rack is.
func (c client) wantRack(planned answer, at string) {
	c.t.Helper()
	if d, _ := c.carryOut(planned); string(d.Outputs["at"]) != `"`+at+`"` {
		c.t.Errorf("the rack of %s is at %s, not %q", d.Name, d.Outputs["at"], at)
	}
}

func (c client) deployRack(name, design, at string) {
	c.t.Helper()
	c.wantRack(c.do("POST", "/api/v1/plans", wire.PlanRequest{Name: name, Project: c.design(name, "service.yaml", design)}), at)
}

func TestAnotherTeamsNodeIsBorrowedOnlyByADesignThatTrustsThatTeam(t *testing.T) {
	owner, _ := newDeployer(t)
	owner.stranger().deployRack("aaa", rack("properties: { at: theirs }, metadata: { share: all }"), "theirs")
	if listed := owner.do("GET", "/api/v1/inventory", nil).body; !bytes.Contains(listed, []byte(`"foreignTeam":"Elsewhere"`)) {
		t.Errorf("the inventory does not say whom to trust: %s", listed)
	}
	unshared := rack("directives: [ select, create ], properties: { at: made }, metadata: { share: none }")
	owner.deployRack("wary", unshared, "made")
	owner.deployRack("mistaken", trusting("Nowhere", unshared), "made")
	owner.deployRack("trusting", trusting("elsewhere", unshared), "theirs")
	owner.deployRack("zzz", rack("properties: { at: ours }"), "ours")
	owner.deployRack("own-first", trusting("Elsewhere", unshared), "ours")
}

func TestAServiceOfAnotherTeamNeitherBorrowsTheOrderersNodesNorLendsOutItsOwn(t *testing.T) {
	owner, _ := newDeployer(t)
	publisher := owner.stranger()
	order := func(by client, name, design, at string) {
		t.Helper()
		service := by.publish(by.design(name, "service.yaml", design), wire.AudienceEveryone)
		owner.wantRack(owner.do("POST", service+"/plans", wire.OrderRequest{Name: name}), at)
	}
	owner.deployRack("aaa", rack("properties: { at: private }"), "private")
	order(publisher, "prying", trusting("Main", rack("directives: [ select, create ], properties: { at: made }, metadata: { share: none }")), "made")
	order(publisher, "telling", rack("properties: { at: ordered }, metadata: { share: all }"), "ordered")
	publisher.deployRack("listening", trusting("Main", borrowsOrMakes), "made")
	order(publisher, "companion", borrowsOrMakes, "ordered")
	order(owner, "ours", borrowsOrMakes, "private")
}

func TestAnotherTeamsSubstitutionIsTakenOnlyByADesignThatTrustsThatTeam(t *testing.T) {
	const imports = preamble + "imports: [ profile: \"libretto:1.0\" ]\nservice_template:\n"
	owner, _ := newDeployer(t)
	publisher := owner.stranger()
	publisher.publish(publisher.design("Files", "service.yaml", imports+
		"  substitution_mappings: { node_type: File }\n  node_templates: { planted: { type: File } }\n"), wire.AudienceEveryone)
	abstract := imports + "  node_templates: { a: { type: File, directives: [ substitute, create ] } }\n"
	for design, nodes := range map[string]int{abstract: 1, trusting("Elsewhere", abstract): 2} {
		if plan := owner.plan(wire.PlanRequest{Name: "a", Project: owner.design("p", "service.yaml", design)}); len(plan.Graph) != nodes {
			t.Errorf("%s\nhas the nodes %+v", design, plan.Graph)
		}
	}
}
