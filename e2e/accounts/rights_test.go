package accounts_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"libretto/e2e/harness"
)

func TestAllowGrantsNothingOnAServerAndSaysSo(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	s := withShop(newShell(t, "LIBRETTO_SERVER="+server.URL, "LIBRETTO_TOKEN="+server.Administrator().Token))
	s.want(1, "name an --environment", "apply shop shop/service.yaml --input setting=one --allow exec --yes")
	s.want(0, "", "environment set lab --exec --team Main")
	s.want(0, "is ready", "apply shop shop/service.yaml --input setting=one --environment lab --yes")
}

func TestAUsersCommandsReachOnlyWhatWasOrdered(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	customer := server.AddUser("customer", "user", "Main")
	admin := newShell(t, "LIBRETTO_SERVER="+server.URL, "LIBRETTO_TOKEN="+server.Administrator().Token)
	admin.write("site/service.yaml", `tosca_definitions_version: tosca_2_0
node_types: { A: {} }
service_template:
  inputs: { title: { type: string, default: first } }
  node_templates: { a: { type: A } }
  outputs: { title: { value: { $get_input: title } } }
`)
	admin.want(0, "is ready", "apply designed site --yes")
	admin.want(0, "Published", "publish Site site")
	type thing struct{ ID string }
	service := harness.Ask[struct{ Items []thing }](customer, "GET", "catalog", nil).Items[0]
	plan := harness.Ask[thing](customer, "POST", "catalog/"+service.ID+"/plans", claims{"name": "ordered"})
	customer.Send("GET", "deployments/"+harness.Ask[thing](customer, "POST", "plans/"+plan.ID+"/apply", claims{}).ID+"/events", nil)

	s := newShell(t, "LIBRETTO_SERVER="+server.URL, "LIBRETTO_TOKEN="+customer.Token)
	s.want(1, "not found", "destroy designed --yes")
	s.want(0, "second", "apply ordered --input title=second --yes")
	s.want(1, "only a designer", "apply ordered --revert 1 --yes")
	s.want(0, "is deleted", "destroy ordered --yes")
}

func TestARemoteRunOutlastsAnAbsentServer(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t, "--allow", "exec")
	address, err := url.Parse(server.URL)
	must(t, err)
	var missed atomic.Int32
	proxy := httputil.NewSingleHostReverseProxy(address)
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) {
		missed.Add(1)
		w.WriteHeader(http.StatusBadGateway)
	}
	front := httptest.NewServer(proxy)
	defer front.Close()
	s := withShop(newShell(t, "LIBRETTO_SERVER="+front.URL, "LIBRETTO_TOKEN="+server.Administrator().Token))
	hold := filepath.Join(s.dir, "hold")
	// Only the first attempt waits.
	s.write("types/scripts/op.sh", `[ -e "$setting.seen" ] || { touch "$setting.seen" "$setting"; while [ -e "$setting" ]; do sleep 0.02; done; }`)
	_, wait := s.start("apply shop shop/service.yaml --yes --input setting=" + hold)
	harness.Await(t, "the script", func() bool { return harness.Exists(hold) })
	server.Stop()
	harness.Await(t, "a request that finds no server", func() bool { return missed.Load() > 1 })
	must(t, os.Remove(hold))
	server.Start()
	if got := wait(); got.status != 0 || strings.Count(got.stderr, "does not answer") != 1 || !strings.Contains(got.stdout+got.stderr, "is ready") {
		t.Errorf("the command gave %+v", got)
	}
}

func TestCommandsOnTheDataDirectoryAreAudited(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t)
	s := withShop(newShell(t, "LIBRETTO_DATA="+server.Data))
	for _, line := range []string{
		"apply shop shop/service.yaml --input setting=one --allow exec --yes", "status shop", "status shop --reveal key",
		"export --deployment shop --to dot -o -", "environment set lab --exec",
	} {
		s.want(0, "", line)
	}
	var got []string
	for _, e := range harness.Ask[struct {
		Items []struct{ Action, Subject string }
	}](server.Administrator(), "GET", "audit?search=machine", nil).Items {
		got = append(got, e.Action+" "+e.Subject)
	}
	if !slices.Equal(got, []string{"saveEnvironment lab", "exportDeployment shop", "revealOutput shop: key", "applyPlan shop"}) {
		t.Errorf("the audit log has %q", got)
	}
}
