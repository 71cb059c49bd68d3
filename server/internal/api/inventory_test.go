package api

import (
	"bytes"
	"net/http"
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

func TestAnotherTeamCannotTakeThePlaceOfATeamsOwnNode(t *testing.T) {
	owner, _ := newDeployer(t)
	deploy := func(c client, name, node string) string {
		design := preamble + "node_types: { Rack: { properties: { at: { type: string, required: false } } } }\n" +
			"service_template: { node_templates: { a: { type: Rack, " + node + " } }, outputs: { at: { value: { $get_property: [ a, at ] } } } }\n"
		d, _ := c.carryOut(c.do("POST", "/api/v1/plans", wire.PlanRequest{Name: name, Project: c.design(name, "service.yaml", design)}))
		return string(d.Outputs["at"])
	}
	deploy(owner.stranger(), "aaa", "properties: { at: theirs }, metadata: { share: all }")
	first := deploy(owner, "first", "directives: [ select ]")
	deploy(owner, "zzz", "properties: { at: ours }")
	if second := deploy(owner, "second", "directives: [ select ]"); first != `"theirs"` || second != `"ours"` {
		t.Errorf("without a node of its own the team borrows %s, and with one %s", first, second)
	}
}
