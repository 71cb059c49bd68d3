package api

import (
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"libretto/server/internal/wire"
)

const vault = preamble + `imports: [ profile: "libretto:1.0" ]
data_types:
  Size: { derived_from: scalar, data_type: float, units: { MB: 1, GB: 1000 } }
  Login:
    properties:
      user: { type: string, metadata: { label: User name } }
      quota: { type: Size, required: false, validation: { $greater_or_equal: [ $value, 2 GB ] } }
      token: { type: string, metadata: { sensitive: true } }
node_types:
  Safe:
    derived_from: File
    properties:
      key: { type: string, metadata: { sensitive: true } }
      address: { type: string, metadata: { sensitive: true } }
service_template:
  inputs:
    count: { type: float, default: 1 }
    key: { type: string, default: none }
    phrase: { type: string }
    host: { type: string, default: localhost }
    hint: { type: string, required: false, validation: { $less_than: [ $value, $get_input: phrase ] } }
    logins: { type: list, entry_schema: Login }
  node_templates:
    safe: { type: Safe, properties: { key: { $get_input: key }, address: { $concat: [ $get_input: phrase, "@", $get_input: host ] } } }
  outputs:
    logins: { type: list, entry_schema: Login, value: { $get_input: logins } }
`

// orderVault gives the addresses of the service and of a deployment of it.
func orderVault(c client) (service, address string) {
	service = c.publish(c.design("Vault", "service.yaml", vault), "")
	inputs := texts("key", "hunter1", "phrase", "hunter2", "host", "db", "logins", "[{user: reader, token: hunter3}, {user: writer, token: hunter4}]")
	_, address = c.carryOut(c.do("POST", service+"/plans", wire.OrderRequest{Name: "mine", GivenInputs: inputs}))
	return service, address
}

func TestAnInputThatBecomesASecretIsKeptAsOne(t *testing.T) {
	c, _ := newDeployer(t)
	service, address := orderVault(c)
	c.carryOut(c.do("POST", address+"/plans", wire.ChangeRequest{GivenInputs: texts("key", "hunter5", "phrase", "hunter6")}))
	shown := []string{
		filesOf(t, c.do("GET", address+"/csar", nil))["inputs.yaml"],
		filesOf(t, c.do("POST", service+"/csar", wire.ArchiveRequest{InputTexts: texts("key", "hunter1", "phrase", "hunter2").InputTexts}))["inputs.yaml"],
	}
	for _, path := range []string{"", "/overview", "/activity", "/form"} {
		shown = append(shown, string(c.do("GET", address+path, nil).expect(http.StatusOK).body))
	}
	refusal := c.do("POST", address+"/plans", wire.ChangeRequest{GivenInputs: texts("hint", "z")}).expect(http.StatusUnprocessableEntity)
	for _, text := range append(shown, string(refusal.body)) {
		if strings.Contains(text, "hunter") {
			t.Errorf("a secret is in %s", text)
		}
	}
	if !strings.Contains(shown[0], "host: db\n") || !strings.Contains(shown[3], "User name: reader") {
		t.Errorf("what is no secret is shown as %s and %s", shown[0], shown[3])
	}
}

func TestASecretPartStaysWithItsRow(t *testing.T) {
	c, _ := newDeployer(t)
	_, address := orderVault(c)
	tickets := regexp.MustCompile(`k[0-9a-f]+-\d\b`).FindAllString(string(c.do("GET", address+"/form", nil).body), 2)
	change := func(logins string) answer {
		logins = strings.NewReplacer("FIRST", "{$kept: "+tickets[0]+"}", "SECOND", "{$kept: "+tickets[1]+"}").Replace(logins)
		return c.do("POST", address+"/plans", wire.ChangeRequest{GivenInputs: texts("logins", logins)})
	}
	change("[{user: FIRST, token: x}]").refused(http.StatusUnprocessableEntity, "inputs")
	c.carryOut(change("[{user: editor, token: SECOND}, {user: reader, token: FIRST}]"))
	revealed := c.do("GET", address+"/output?name=logins", nil).expect(http.StatusOK).body
	if !strings.Contains(string(revealed), `[{"user":"editor","token":"hunter4"},{"user":"reader","token":"hunter3"}]`) {
		t.Errorf("the logins are %s", revealed)
	}
	if stale := change("[{user: reader, token: FIRST}]").expect(http.StatusUnprocessableEntity).body; !strings.Contains(string(stale), "changed by someone else") {
		t.Errorf("a form from before the change got %s", stale)
	}
}

func TestTheServerReadsInputsAsTheFormDoes(t *testing.T) {
	c, _ := newDeployer(t)
	_, address := orderVault(c)
	for message, given := range map[string]wire.GivenInputs{
		"do you mean 1500 or 1.5?":                        texts("count", "1,500"),
		"entry 1, Quota: must be at least 2 GB, but is 1": {Inputs: map[string]json.RawMessage{"logins": []byte(`[{"user": "a", "token": "b", "quota": "1gb"}]`)}},
	} {
		if reply := c.do("POST", address+"/plans", wire.ChangeRequest{GivenInputs: given}).expect(http.StatusUnprocessableEntity).body; !strings.Contains(string(reply), message) {
			t.Errorf("got %s, without %q", reply, message)
		}
	}
	c.carryOut(c.do("POST", address+"/plans", wire.ChangeRequest{GivenInputs: texts("count", "1 500,5", "logins", "[{user: ' a', token: b, quota: 2gb}]")}))
	var got []string
	for _, change := range want[wire.HappeningList](c.do("GET", address+"/activity", nil), http.StatusOK).Items[0].Changes {
		got = append(got, change.To)
	}
	if !slices.Equal(got, []string{"1500.5", "User name:  a, Quota: 2 GB, Token: ********"}) {
		t.Errorf("the inputs became %q", got)
	}
}
