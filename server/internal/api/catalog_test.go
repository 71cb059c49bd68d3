package api

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"libretto/core/catalog"
	"libretto/core/csar"
	"libretto/server/internal/wire"
)

const (
	preamble = "tosca_definitions_version: tosca_2_0\n"
	notes    = preamble + `description: Keeps 100% of your Ünïcode notes.
imports: [ profile: "libretto:1.0" ]
service_template:
  inputs:
    text: { type: string, default: first }
    place: { type: string, default: here, metadata: { immutable: true } }
    key: { type: string, metadata: { sensitive: true } }
  node_templates:
    note: { type: File, properties: { content: { $get_input: text } } }
  outputs:
    text: { type: string, value: { $get_input: text } }
  workflows:
    shown: { metadata: { exposed: true }, steps: { only: { target: note, activities: [ call_operation: Standard.modify ] } } }
    hidden: { steps: { only: { target: note, activities: [ call_operation: Standard.modify ] } } }
`
)

// design makes a project of files, given as paths and texts in turn. The first is its entry.
func (c client) design(name string, files ...string) string {
	c.t.Helper()
	project := want[wire.Project](c.do("POST", "/api/v1/projects", wire.NewProject{Name: name}), http.StatusCreated)
	c.revise(project.ID, files...)
	return project.ID
}

func (c client) revise(project string, files ...string) {
	c.t.Helper()
	save := wire.Save{Base: want[wire.Project](c.do("GET", "/api/v1/projects/"+project, nil), http.StatusOK).Revision, Entry: files[0], Others: &[]string{}}
	for pair := range slices.Chunk(files, 2) {
		if save.Changes = append(save.Changes, wire.FileChange{Path: pair[0], Text: &pair[1]}); pair[0] != files[0] && strings.Contains(pair[1], "substitution_mappings") {
			*save.Others = append(*save.Others, pair[0])
		}
	}
	c.do("POST", "/api/v1/projects/"+project+"/revisions", save).expect(http.StatusCreated)
}

func (c client) tryToPublish(project string, request wire.PublishRequest) answer {
	return c.do("POST", "/api/v1/projects/"+project+"/publication", request)
}

// publish gives the address of the service.
func (c client) publish(project string, audience wire.Audience) string {
	c.t.Helper()
	return "/api/v1/catalog/" + want[wire.Published](c.tryToPublish(project, wire.PublishRequest{Audience: audience}), http.StatusCreated).Service.ID
}

// carryOut applies the plan that an answer holds.
func (c client) carryOut(planned answer) (wire.Deployment, string) {
	c.t.Helper()
	d, address, events := c.follow(c.apply(want[wire.DeploymentPlan](planned, http.StatusCreated)))
	if d.Run.Status != wire.RunSucceeded {
		c.t.Fatal(events)
	}
	return d, address
}

func texts(pairs ...string) wire.GivenInputs {
	given := wire.GivenInputs{InputTexts: map[string]string{}}
	for pair := range slices.Chunk(pairs, 2) {
		given.InputTexts[pair[0]] = pair[1]
	}
	return given
}

func filesOf(t *testing.T, archive answer) map[string]string {
	t.Helper()
	files := map[string]string{}
	_, err := csar.Read(bytes.NewReader(archive.expect(http.StatusOK).body), csar.Options{Visit: func(f csar.File, content io.Reader) error {
		data, err := io.ReadAll(content)
		files[f.Path] = string(data)
		return err
	}})
	must(t, err)
	return files
}

func TestAServiceIsItsTeamsUntilItIsOfferedToEveryone(t *testing.T) {
	c, _ := newDeployer(t)
	service, outsider := c.publish(c.design("Notes", "service.yaml", notes), ""), c.stranger()
	found := func(who client, search string) int {
		return len(want[wire.ServiceList](who.do("GET", "/api/v1/catalog?search="+url.QueryEscape(search), nil), http.StatusOK).Items)
	}
	order := wire.OrderRequest{Name: "mine", GivenInputs: texts("key", "k")}
	for _, path := range []string{"", "/form", "/schema", "/csar", "/versions"} {
		outsider.do("GET", service+path, nil).refused(http.StatusNotFound, "service")
	}
	outsider.do("POST", service+"/plans", order).refused(http.StatusNotFound, "service")
	if found(outsider, "") != 0 || found(c, "ünÏcode 100%") != 1 || found(c, "n_tes") != 0 {
		t.Error("the wrong services were found")
	}

	c.do("PATCH", service, wire.ServiceChange{Audience: wire.AudienceEveryone}).expect(http.StatusOK)
	outsider.do("PATCH", service, wire.ServiceChange{Withdrawn: new(true)}).refused(http.StatusForbidden, "only the team")
	_, address := outsider.carryOut(outsider.do("POST", service+"/plans", order))
	c.do("GET", address+"/overview", nil).refused(http.StatusNotFound, "deployment")

	c.do("PATCH", service, wire.ServiceChange{Withdrawn: new(true)}).expect(http.StatusOK)
	c.do("POST", service+"/plans", order).refused(http.StatusConflict, "withdrawn")
	if d, _ := outsider.carryOut(outsider.do("POST", address+"/plans", wire.ChangeRequest{GivenInputs: texts("text", "on")})); string(d.Outputs["text"]) != `"on"` || found(outsider, "") != 0 {
		t.Errorf("after the withdrawal the outputs are %s", d.Outputs)
	}
}

func TestAnUpgradeKeepsTheValuesAndAsksOnlyForNewOnes(t *testing.T) {
	c, _ := newDeployer(t)
	project, customer := c.design("Notes", "service.yaml", notes, ".env", "TOKEN=private"), c.member("customer", user, "Main")
	service := c.publish(project, "")
	_, address := customer.carryOut(customer.do("POST", service+"/plans", wire.OrderRequest{Name: "mine", GivenInputs: texts("key", "hunter2")}))
	customer.do("POST", address+"/actions", wire.WorkflowRequest{Workflow: "hidden"}).refused(http.StatusBadRequest, "no action")
	customer.follow(customer.do("POST", address+"/actions", wire.WorkflowRequest{Workflow: "shown"}))
	customer.do("POST", address+"/plans", wire.ChangeRequest{GivenInputs: texts("place", "there")}).refused(http.StatusUnprocessableEntity, "inputs")

	c.revise(project, "service.yaml", strings.NewReplacer("first", "second", "default: here", "default: there", "note:", "memo:", "target: note", "target: memo",
		"    key:", "    size: { type: integer }\n    key:").Replace(notes))
	c.publish(project, "")
	if nodes := want[wire.DeployedNodes](c.do("GET", "/api/v1/projects/"+project+"/deployed-nodes", nil), http.StatusOK); !slices.Equal(nodes.IDs, []string{"memo", "note"}) {
		t.Errorf("a renaming must take care of %v", nodes.IDs)
	}
	c.do("DELETE", "/api/v1/projects/"+project, nil).expect(http.StatusNoContent)
	must(t, c.server.Store.Sweep(t.Context()))

	if origin := want[wire.Overview](customer.do("GET", address+"/overview", nil), http.StatusOK).Origin; origin.Version != 1 || origin.Newer != 2 {
		t.Fatalf("the origin is %+v", origin)
	}
	reply := customer.do("GET", address+"/form?version=2", nil)
	form := want[wire.InputForm](reply, http.StatusOK)
	if values, _ := json.Marshal([]any{form.Values, form.Kept, form.Locked, form.Asked}); bytes.Contains(reply.body, []byte("hunter2")) ||
		string(values) != `[[{"key":"text","text":"first"},{"key":"place","text":"here"}],["key"],["place"],["size"]]` {
		t.Errorf("the form has %s", values)
	}
	if d, _ := customer.carryOut(customer.do("POST", address+"/plans", wire.ChangeRequest{Version: 2, GivenInputs: texts("size", "3", "key", "hunter3")})); string(d.Outputs["text"]) != `"first"` {
		t.Errorf("the upgrade gave %s", d.Outputs)
	}
	last := want[wire.HappeningList](customer.do("GET", address+"/activity", nil), http.StatusOK).Items[0]
	if last.Author != "customer" || last.Former != 1 || last.Version != 2 || !slices.Equal(last.Changes, []wire.InputChange{{Name: "key", Secret: true}, {Name: "size", To: "3"}}) {
		t.Errorf("the history says %+v", last)
	}

	if first := filesOf(t, customer.do("GET", service+"/csar?version=1", nil)); first["service.yaml"] != notes || first[".env"] != "" {
		t.Errorf("version 1 has %q", first)
	}
	if inputs := filesOf(t, customer.do("GET", address+"/csar", nil))["inputs.yaml"]; inputs != "text: first\nplace: here\nsize: 3\n" {
		t.Errorf("the deployment's archive has the inputs %q", inputs)
	}
	if inputs := filesOf(t, customer.do("POST", service+"/csar", wire.ArchiveRequest{InputTexts: texts("key", "k", "text", "1").InputTexts}))["inputs.yaml"]; inputs != "text: \"1\"\n" {
		t.Errorf("the form's archive has the inputs %q", inputs)
	}
	customer.carryOut(customer.do("POST", address+"/plans", wire.ChangeRequest{Destroy: true}))
	if e := c.wantAudited("customer", "applyPlan", http.StatusAccepted); e.Subject != "mine: destroy" {
		t.Errorf("the audit log says of the deletion %q", e.Subject)
	}
	must(t, c.server.Store.Sweep(t.Context()))
	customer.do("GET", address+"/overview", nil).expect(http.StatusOK)
	customer.do("GET", address+"/activity", nil).expect(http.StatusOK)
}

func TestPublishedProfilesAndSubstitutionsServeOtherDesigns(t *testing.T) {
	const profile = preamble + "profile: acme:1\nnode_types: { Board: { attributes: { path: { type: string } } } }\n"
	substitution := func(content string) string {
		return preamble + `imports: [ profile: "acme:1", profile: "libretto:1.0" ]
service_template:
  substitution_mappings: { node_type: Board }
  node_templates:
    sheet:
      type: File
      properties: { name: board.txt, content: ` + content + ` }
      interfaces: { Standard: { operations: { create: { implementation: ../own.txt.tmpl } } } }
`
	}
	const consumer = preamble + "imports: [ profile: \"acme:1\" ]\nservice_template: { node_templates: { board: { type: Board, directives: [ substitute ] } } }\n"
	c, _ := newDeployer(t)
	library, outsider := c.design("Boards", "profile.yaml", profile, "parts/board.yaml", substitution("one"), "own.txt.tmpl", "published {{.content}}"), c.stranger()
	service := c.publish(library, "")
	c.tryToPublish(c.design("Rival", "profile.yaml", profile), wire.PublishRequest{}).refused(http.StatusConflict, `by "Boards"`)
	c.do("POST", service+"/plans", wire.OrderRequest{Name: "x"}).refused(http.StatusConflict, "cannot be ordered")

	theirs := outsider.design("Theirs", "service.yaml", consumer)
	file := catalog.Entry{Service: strings.TrimPrefix(service, "/api/v1/catalog/"), Version: 1}.Location("profile.yaml")
	read := "/api/v1/imports?" + url.Values{"project": {theirs}, "url": {file}}.Encode()
	outsider.do("GET", read, nil).refused(http.StatusNotFound, "no such file")
	outsider.do("POST", "/api/v1/plans", wire.PlanRequest{Name: "b", Project: theirs}).refused(http.StatusUnprocessableEntity, "errors")
	c.do("PATCH", service, wire.ServiceChange{Audience: wire.AudienceEveryone}).expect(http.StatusOK)
	outsider.do("GET", read, nil).expect(http.StatusOK)

	board := func(address string) string {
		return string(outsider.do("GET", address+"/file?path=board.txt", nil).expect(http.StatusOK).body)
	}
	_, direct := outsider.carryOut(outsider.do("POST", "/api/v1/plans", wire.PlanRequest{Name: "direct", Project: theirs}))
	whole := outsider.publish(theirs, "")
	c.revise(library, "profile.yaml", profile, "parts/board.yaml", substitution("two"))
	c.publish(library, "")
	if again := outsider.plan(wire.PlanRequest{Name: "direct"}); len(again.Changes) > 0 || board(direct) != "published one" {
		t.Errorf("a later publication brings %+v to %q", again.Changes, board(direct))
	}
	if latest := outsider.plan(wire.PlanRequest{Name: "direct", Project: theirs}); len(latest.Changes) == 0 {
		t.Error("planning from the project again does not take the new version")
	}

	c.do("PATCH", service, wire.ServiceChange{Withdrawn: new(true)}).expect(http.StatusOK)
	if _, ordered := outsider.carryOut(outsider.do("POST", whole+"/plans", wire.OrderRequest{Name: "ordered"})); board(ordered) != "published one" {
		t.Errorf("the published design made %q", board(ordered))
	}
	if form := want[wire.InputForm](outsider.do("GET", direct+"/form", nil), http.StatusOK); form.Mistakes > 0 {
		t.Errorf("the stored copy has %d mistakes", form.Mistakes)
	}
}

func TestEachPageOfOrdersSaysWhichVersionsTheyRun(t *testing.T) {
	c, _ := newDeployer(t)
	const design = preamble + "node_types: { Shelf: {} }\nservice_template: { node_templates: { a: { type: Shelf } } }\n"
	project := c.design("Shelves", "service.yaml", design)
	service := c.publish(project, "")
	c.carryOut(c.do("POST", service+"/plans", wire.OrderRequest{Name: "a"}))
	_, upgraded := c.carryOut(c.do("POST", service+"/plans", wire.OrderRequest{Name: "c"}))
	c.carryOut(c.do("POST", "/api/v1/plans", wire.PlanRequest{Name: "b", Project: project}))
	c.publish(project, "")
	c.carryOut(c.do("POST", upgraded+"/plans", wire.ChangeRequest{Version: 2}))

	first := want[wire.OrderList](c.do("GET", "/api/v1/orders?limit=2", nil), http.StatusOK)
	orders := slices.Concat(first.Items, want[wire.OrderList](c.do("GET", "/api/v1/orders?after="+url.QueryEscape(first.Next), nil), http.StatusOK).Items)
	if a, b, c := orders[0].Origin, orders[1].Origin, orders[2].Origin; a.Version != 1 || a.Newer != 2 || b != nil || c.Version != 2 || c.Newer != 0 {
		t.Errorf("the origins are %+v, %+v and %+v", a, b, c)
	}
	var schema struct{ Title string }
	if c.read(service+"/schema", &schema); schema.Title != "Shelves" {
		t.Errorf("the schema has the title %q", schema.Title)
	}
}
