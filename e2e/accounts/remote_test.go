package accounts_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"libretto/e2e/harness"
)

const shop = `tosca_definitions_version: tosca_2_0
imports:
  - profile: "libretto:1.0"
  - url: ../types/part.yaml
service_template:
  inputs:
    setting: { type: string, validation: { $matches: [ $value, ".." ] } }
    releases: { type: list, entry_schema: version, default: [] }
    key: { type: string, default: hush-hush, metadata: { sensitive: true } }
  node_templates:
    part:
      type: Part
      metadata: { protected: true }
      properties: { setting: { $get_input: setting } }
  workflows:
    again:
      inputs: { why: { type: string } }
      steps: { one: { target: part, activities: [ call_operation: Standard.create ] } }
  outputs:
    releases: { value: { $get_input: releases } }
    load: { value: { $get_attribute: [ part, load ] } }
    key: { value: { $get_input: key } }
`

const part = `tosca_definitions_version: tosca_2_0
imports: [ profile: "libretto:1.0" ]
interface_types:
  Metrics: { notifications: { load: { outputs: { percent: { type: integer } } } } }
node_types:
  Part:
    derived_from: Component
    properties: { setting: { type: string } }
    attributes: { load: { type: integer, default: 0 } }
    interfaces:
      Metrics: { type: Metrics, notifications: { load: { outputs: { percent: [ SELF, load ] } } } }
      Standard:
        inputs: { setting: { type: string, value: { $get_property: [ SELF, setting ] } } }
        operations: { create: scripts/op.sh, delete: scripts/op.sh }
`

const script = `. "$(dirname "$0")/beside.sh"
case $setting in
  fail) exit 3 ;;
  /*) [ "$LIBRETTO_OPERATION" = delete ] || { touch "$setting"; while [ -e "$setting" ]; do sleep 0.02; done; } ;;
esac
`

func withShop(s shell) shell {
	s.write("shop/service.yaml", shop)
	s.write("shop/broken.yaml", strings.Replace(shop, "type: Part", "type: Prat", 1))
	s.write("shop/warned.yaml", strings.Replace(shop, "  outputs:\n", "  outputs:\n    odd: { value: { $undeclared: [] } }\n", 1))
	s.write("types/part.yaml", part)
	s.write("types/scripts/op.sh", script)
	s.write("types/scripts/beside.sh", `echo "the setting is $setting" >&2`)
	s.write("inputs.yaml", "setting: 1.10\nreleases: [ 1.10, 2.0 ]\n")
	s.write("rack.yaml", "types: [ Rack ]\n")
	s.write("site/service.yaml", "tosca_definitions_version: tosca_2_0\nnode_types: { A: {} }\nservice_template: { node_templates: { a: { type: A } } }\n")
	const head = "tosca_definitions_version: tosca_2_0\n"
	s.write("bad/service.yaml", head+"service_template: { node_templates: { a: { type: None } } }\n")
	s.write("profile/profile.yaml", head+"profile: ours:1.0\nnode_types: { Ours: {} }\n")
	s.write("uses.yaml", head+"imports: [ profile: \"ours:1.0\" ]\nservice_template: { node_templates: { a: { type: Ours } } }\n")
	return s
}

// varying matches ids, times and durations.
var varying = regexp.MustCompile(`\b[a-z2-7]{16,}\b|\d{4}-\d\d-\d\d[T ][\d:.]+Z?| in [\d.]+m?s`)

func TestCommandsDoTheSameOnAServer(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t, "--allow", "exec")
	here := withShop(newShell(t))
	there := withShop(newShell(t, "LIBRETTO_SERVER="+server.URL, "LIBRETTO_TOKEN="+server.Administrator().Token))
	for _, step := range []struct {
		status     int
		text, line string
	}{
		{1, "name a SOURCE too", "plan shop"},
		{1, "shop/broken.yaml:12:13: error", "plan shop shop/broken.yaml"},
		{1, `"unknown-type"`, "apply shop shop/broken.yaml --json"},
		{1, `input "setting"`, "apply shop shop/service.yaml --input setting=x --allow exec"},
		{0, "shop/warned.yaml:20", "plan shop shop/warned.yaml --input setting=one --allow exec"},
		{0, "1 to create", "plan shop shop/service.yaml --input setting=one --allow exec"},
		{0, `"action": "create"`, "plan shop shop/service.yaml --input setting=one --allow exec --json"},
		{1, "nothing was done", "apply shop shop/service.yaml --input setting=one --allow exec"},
		{1, "not found", "status shop --json"},
		{0, `["1.10","2.0"]`, "apply shop shop/service.yaml --inputs inputs.yaml --allow exec --yes"},
		{0, `"status": "ready"`, "status shop --json"},
		{0, "hush-hush", "status shop --reveal key"},
		{1, "not found", "status shop --reveal none"},
		{1, "--confirm part", "apply shop --input setting=two --allow exec --yes"},
		{0, "the setting is two", "apply shop --input setting=two --allow exec --yes --confirm part"},
		{1, `did you mean "again"`, "run shop agian"},
		{0, "Workflow again has succeeded", "run shop again --input why=test --allow exec"},
		{0, "is recorded", "notify shop part Metrics.load --value percent=93"},
		{0, "load = 93", "status shop"},
		{0, "No drift", "drift shop"},
		{0, "digraph", "export --deployment shop --to dot -o -"},
		{0, "op.sh", "export --deployment shop --to ansible -o playbooks --json"},
		{1, "part", "export --deployment shop --to kubernetes -o manifests"},
		{0, "shop:part", "inventory list"},
		{0, "back to run 1", "apply shop --revert 1 --allow exec --yes --confirm part --json"},
		{1, "continues from there", "apply shop --input setting=fail --allow exec --yes --confirm part"},
		{0, "is forgotten", "forget shop part --yes"},
		{0, "is deleted", "destroy shop --allow exec --yes"},
		{0, "workflow", "history shop"},
		{0, "the setting is 1.10", "history shop 1"},
		{0, `"events"`, "history shop 1 --json"},
		{2, "must be a number", "history shop x"},
		{0, "is ready", "apply site site --yes"},
		{1, "single file", "publish Shop shop/service.yaml"},
		{1, "bad/service.yaml:2:", "publish Bad bad"},
		{0, "Published version 1", "publish Site site --notes First"},
		{0, "Published version 1", "publish Types profile --audience everyone"},
		{0, "everyone", "catalog"},
		{0, "is ready", "apply uses uses.yaml --yes"},
		{0, "is deleted", "destroy uses --yes"},
		{0, "", "inventory add rack rack.yaml"},
		{0, "", "inventory share rack all --pool"},
		{0, `"pool": true`, "inventory list --json"},
		{0, "", "inventory remove rack"},
		{0, "", "environment set lab --exec --team MAIN"},
		{1, "no team", "environment set lab --team none"},
		{0, "lab", "environment list"},
		{0, "", "environment remove lab"},
		{0, "built in", "plugin list"},
		{1, "not found", "plugin remove none"},
	} {
		local, remote := here.want(step.status, step.text, step.line), there.want(step.status, step.text, step.line)
		show := func(r result) string { return varying.ReplaceAllString(r.stdout+"\n--\n"+r.stderr, "") }
		if show(local) != show(remote) {
			t.Errorf("%s gives here\n%s\nbut there\n%s", step.line, show(local), show(remote))
		}
	}
}

func TestARemoteRunIsFollowedAndCancelled(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t, "--allow", "exec")
	s := withShop(newShell(t, "LIBRETTO_SERVER="+server.URL, "LIBRETTO_TOKEN="+server.AddUser("architect", "designer", "Web", "Data").Token))
	hold := filepath.Join(s.dir, "hold")
	process, wait := s.start("apply shop shop/service.yaml --yes --team data --input setting=" + hold)
	harness.Await(t, "the script", func() bool { return harness.Exists(hold) })
	s.want(1, "busy", "destroy shop --yes --team data")
	s.want(1, "not found", "status shop")
	s.want(1, "not a member", "status shop --team Main")
	must(t, process.Signal(os.Interrupt))
	if got := wait(); got.status != 1 || !strings.Contains(got.stderr, "cancelled") {
		t.Errorf("Ctrl-C gave %+v", got)
	}
	s.want(0, `"author": "architect"`, "history shop --json --team data")
	s.want(1, "only an administrator", "forget shop part --yes --team data")
	s.want(2, "two places", "status shop --data . --server "+server.URL)
}

func TestLogin(t *testing.T) {
	t.Parallel()
	server, other := harness.Serve(t), harness.Serve(t)
	architect, s := server.AddUser("architect", "designer", "Main"), newShell(t)
	list := "inventory list --server " + server.URL
	s.want(1, "libretto login "+server.URL, list)
	s.typing("wrong\n").want(1, "password is wrong", "login --user architect "+server.URL)
	s.typing(harness.Password+"\r\n").want(0, "as architect (designer)", "login --user Architect "+server.URL+"/")
	s.want(0, "", list)
	s.want(1, "not logged in", "inventory list --server "+other.URL)
	if got := s.want(2, "address is like", "login "+server.SignIn); strings.Contains(got.stderr, "token=") {
		t.Errorf("the token is shown: %s", got.stderr)
	}

	files, _ := filepath.Glob(strings.TrimPrefix(s.env[0], "HOME=") + "/.config/libretto/logins/*")
	if info, err := os.Stat(files[0]); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the login's file is %v: %v", info, err)
	}
	s.want(0, "", "logout "+server.URL)
	s.want(1, "not logged in", list)
	if left := harness.Ask[struct{ Items []any }](architect, "GET", "account/tokens", nil).Items; len(left) > 0 {
		t.Errorf("logging out has left %v", left)
	}

	token := harness.Ask[struct{ ID, Token string }](architect, "POST", "account/tokens", map[string]string{"name": "ci"})
	s.typing(" "+token.Token+"\n").want(0, "as architect", "login "+server.URL)
	harness.Ask[any](architect, "DELETE", "account/tokens/"+token.ID, nil)
	s.want(1, "revoked", list)
}

func TestARedirectIsNotFollowed(t *testing.T) {
	var visits atomic.Int32
	target := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { visits.Add(1) }))
	defer target.Close()
	moved := httptest.NewServer(http.RedirectHandler(target.URL, http.StatusTemporaryRedirect))
	defer moved.Close()
	newShell(t, "LIBRETTO_TOKEN=secret").want(1, "redirects to "+target.URL, "status shop --server "+moved.URL)
	if visits.Load() > 0 {
		t.Error("the token went to another address")
	}
}

func TestALockedOutAdministratorRecovers(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	harness.Ask[any](server.AddUser("deputy", "administrator"), "PATCH", "users/owner", map[string]any{"disabled": true, "role": "user"})
	server.Stop()
	if server.Start(); strings.Contains(server.SignIn, "token") {
		t.Errorf("a disabled account is offered: %s", server.SignIn)
	}
	s := newShell(t)
	s.want(1, "--data", "recover")
	printed := strings.Fields(s.want(0, "sign in", "recover --data "+server.Data+" --public-url "+server.URL).stdout)
	server.SignIn = printed[len(printed)-1]
	if log := harness.Ask[struct{ Items []any }](server.Administrator(), "GET", "audit?search=recover", nil); len(log.Items) != 1 {
		t.Errorf("the audit log has %v", log)
	}
}
