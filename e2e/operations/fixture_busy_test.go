package operations_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"testing"

	"libretto/e2e/harness"
)

// busyDesign borrows the rack, and has nodes of the built-in profile.
// Its workflow has a step that ends, and one that waits on its first attempt.
const (
	busyDesign = `tosca_definitions_version: tosca_2_0
imports: [ profile: "libretto:1.0" ]
interface_types:
  Care: { operations: { first: {}, second: {}, react: {} }, notifications: { alarm: {} } }
node_types:
  Rack: {}
  Worker:
    derived_from: Component
    interfaces: { Care: { type: Care, operations: { first: work.sh, second: work.sh, react: work.sh } } }
policy_types: { Watch: {} }
service_template:
  node_templates:
    rack: { type: Rack, directives: [ select ] }
    worker: { type: Worker }
    password: { type: Password }
    file: { type: File, properties: { name: password, content: { $get_attribute: [ password, value ] } } }
  workflows:
    work: { steps: { both: { target: worker, activities: [ call_operation: Care.first, call_operation: Care.second ] } } }
  policies:
  - watch: { type: Watch, triggers: { alarm: { event: alarm, action: [ call_operation: Care.react ] } } }
`
	// seekerDesign finds the rack only if each kind of key is still spelt as it was stored.
	seekerDesign = `tosca_definitions_version: tosca_2_0
data_types: { Size: { derived_from: scalar, units: { MB: 1, GB: 1000 } } }
node_types:
  Rack: { properties: { region: { type: string }, units: { type: integer }, room: { type: Size }, lit: { type: boolean }, pin: { type: string } } }
service_template:
  node_templates:
    rack:
      type: Rack
      directives: [ select ]
      node_filter:
        $and:
        - $equal: [ $get_property: [ SELF, region ], north ]
        - $equal: [ $get_property: [ SELF, units ], 42 ]
        - $greater_than: [ $get_property: [ SELF, room ], 500 MB ]
        - $equal: [ $get_property: [ SELF, lit ], true ]
        - $equal: [ $get_property: [ SELF, pin ], ` + password + ` ]
`
	busyScript = `cd "$LIBRETTO_WORKSPACE"
[[ $LIBRETTO_OPERATION != *second || -f waited ]] || { touch waited; sleep 600; }
echo -n "${LIBRETTO_OPERATION#*.} " >> done
`
	// answerer is a WASI command that writes the line at its end to standard output.
	answerer = "\x00asm\x01\x00\x00\x00" +
		"\x01\x0c\x02\x60\x04\x7f\x7f\x7f\x7f\x01\x7f\x60\x00\x00" +
		"\x02\x23\x01\x16wasi_snapshot_preview1\x08fd_write\x00\x00" +
		"\x03\x02\x01\x01\x05\x03\x01\x00\x01" +
		"\x07\x13\x02\x06memory\x02\x00\x06_start\x00\x01" +
		"\x0a\x0f\x01\x0d\x00\x41\x01\x41\x00\x41\x01\x41\x3c\x10\x00\x1a\x0b" +
		"\x0b\x26\x01\x00\x41\x00\x0b\x20\x08\x00\x00\x00\x18\x00\x00\x00" + `{"result":{"value":42}}` + "\n"
)

// leaveBusy installs a plugin, and leaves a borrower in the middle of a workflow, with a notification waiting.
func leaveBusy(p place, u *harness.User) {
	harness.Ask[any](u, "POST", "plugins", object{"manifest": `{"abi": 1, "name": "answerer", "functions": ["answer"]}`, "code": []byte(answerer)})
	project := harness.Ask[created](u, "POST", "projects", object{"name": "busy"}).ID
	save(u, project, 1, object{"path": "service.yaml", "text": busyDesign}, object{"path": "work.sh", "text": busyScript})
	plan := harness.Ask[created](u, "POST", "plans", object{"name": "busy", "project": project})
	id := harness.Ask[created](u, "POST", "plans/"+plan.ID+"/apply", object{}).ID
	awaitReady(p.t, u, id)
	harness.Ask[any](u, "POST", "deployments/"+id+"/workflows", object{"workflow": "work"})
	harness.Await(p.t, "the second step", func() bool { return harness.Exists(filepath.Join(p.data, "deployments", id, "workspace/waited")) })
	if code, reply := u.Send("POST", "deployments/"+id+"/notifications", object{"node": "worker", "notification": "Care.alarm"}); code >= 300 {
		p.t.Fatalf("the notification gave %d: %s", code, reply)
	}
}

// wantBusyToGoOn checks all that leaveBusy has left.
func wantBusyToGoOn(t testing.TB, u *harness.User) {
	id := harness.Ask[created](u, "GET", "deployment-names/busy", nil).ID
	harness.Await(t, "the notification", func() bool {
		code, _ := u.Send("GET", "deployments/"+id+"/runs/3", nil)
		return code == http.StatusOK
	})
	awaitReady(t, u, id)
	if done := string(download(t, u, "deployments/"+id+"/file?path=done")); done != "first second react " {
		t.Errorf("the steps were %q", done)
	}
	if code, reply := u.Send("DELETE", "inventory/rack", nil); code != http.StatusConflict {
		t.Errorf("removing what is lent gave %d: %s", code, reply)
	}
	wantTexts(t, fmt.Sprint(harness.Ask[any](u, "POST", "functions", object{"function": "answer", "arguments": []any{}})), "value:42")
}
