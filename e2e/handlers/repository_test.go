package handlers_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestARepositorysCredentialGoesToItsOwnHostAlone(t *testing.T) {
	for credential, want := range map[string]string{
		"{ user: reader, token: { get_input: token } }":           "Basic cmVhZGVyOnBsdW0tNDQ3MQ==",
		"{ token_type: basic_auth, token: 'reader:plum-4471' }":   "Basic cmVhZGVyOnBsdW0tNDQ3MQ==",
		"{ protocol: oauth2, token_type: bearer, token: 447100 }": "Bearer 447100",
		"{ token_type: X-Auth-Token, token: plum-4471 }":          "plum-4471",
	} {
		t.Run(want, func(t *testing.T) {
			p := newProject(t)
			sent := func(r *http.Request) string { return r.Header.Get("Authorization") + r.Header.Get("X-Auth-Token") }
			mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprintf(w, "echo 'the mirror got [%s]'", sent(r)) }))
			defer mirror.Close()
			repository := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if sent(r) != want {
					w.WriteHeader(http.StatusUnauthorized)
					return
				}
				http.Redirect(w, r, mirror.URL, http.StatusFound)
			}))
			defer repository.Close()
			p.design(`tosca_definitions_version: tosca_simple_yaml_1_3
repositories: { scripts: { url: "ADDRESS/", credential: CREDENTIAL } }
topology_template:
  inputs: { token: { type: string, default: plum-4471 } }
  node_templates:
    a:
      type: tosca.nodes.Root
      interfaces: { Standard: { operations: { create: { implementation: { primary: { type: Bash, file: op.sh, repository: scripts } } } } } }
`, "ADDRESS", repository.URL, "CREDENTIAL", credential)
			p.run(0, "apply s . --yes --allow exec", "the mirror got []")
		})
	}
}

func TestARepositorysCredentialGoesWithItsImports(t *testing.T) {
	p := newProject(t)
	const version = "tosca_definitions_version: tosca_simple_yaml_1_3\n"
	files := map[string]string{
		"/private/all.yaml":  version + "imports: [ part.yaml, ../public.yaml ]",
		"/private/part.yaml": version + "node_types: { Part: { derived_from: tosca.nodes.Root } }",
		"/public.yaml":       version,
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if signedIn := r.Header.Get("Authorization") == "Bearer 447100"; signedIn != strings.HasPrefix(r.URL.Path, "/private/") {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		fmt.Fprint(w, files[r.URL.Path])
	}))
	defer server.Close()
	design := version + `repositories: { types: { url: "` + server.URL + `/private", credential: { token: TOKEN } } }
imports: [ { file: all.yaml, repository: types } ]
topology_template:
  inputs: { token: { type: string, default: "447100" } }
  node_templates: { a: { type: Part } }
`
	p.design(design, "TOKEN", "447100")
	p.run(0, "apply s . --yes")
	p.run(1, "validate . --offline", "not cached")
	p.design(design, "TOKEN", "{ get_input: token }")
	p.run(1, "validate .", "401", "only a credential that is written out")
	server.Close()
	p.run(0, "destroy s --yes")
}
