package language

import (
	"encoding/json"
	"strings"
	"testing"

	"libretto/core/graph"
	"libretto/core/load"
)

func TestAProfileIsFoundHoweverItsKeynameIsWritten(t *testing.T) {
	for _, text := range []string{
		header + "profile: acme:1\n",
		header + `"profile": "acme:1" # ours`,
		header + "'profile' : acme:1\nbroken: [\n",
		header + "profile:\n  acme:1\nnode_types: {}\n",
		header + "profile: >-\n  acme:1\n",
		header + "metadata:\n  profile: &name acme:1\nprofile: *name\n",
		"profile: acme:1\n" + header,
		"%YAML 1.2\n---\n# ours\n  " + header + "  profile: acme:1\n",
		strings.ReplaceAll(header+"profile: acme:1\n", "\n", "\r"),
		"# ours\n--- {\n" + `"tosca_definitions_version": "tosca_2_0",` + "\n" + `"profile": "acme:1" }`,
	} {
		if got := load.ProfileName([]byte(text)); got != "acme:1" {
			t.Errorf("got %q from:\n%s", got, text)
		}
	}
	if got := load.ProfileName([]byte(header + "imports:\n- profile: a\n- namespace: b\n  profile: c\n")); got != "" {
		t.Errorf("an import counts as the profile %q", got)
	}
}

func TestNoDiagnosticShowsTheCredentialsInAURL(t *testing.T) {
	const served = "https://me:hunter2@example.com/served.yaml?sig=hunter2"
	for _, body := range []string{
		"imports: [ https://me:hunter2@example.com/a.yaml ]",
		"imports: [ https://hunter2@example.com/a.yaml ]",
		"imports: [ 'https://me:hunter2/hunter2@example.com/a.yaml' ]",
		"imports: [ 'https://example.com/a.yaml?a=b&token=hunter2' ]",
		`imports: [ 'https://me:hunter2@example.com/lib\a.yaml' ]`,
		"imports: [ 'https://example.com/a.yaml?" + strings.Repeat("hunter2", 100) + "', gone.yaml ]",
		"repositories: { r: 'https://me:hunter2/x@example.com' }\nimports: [ { url: a.yaml, repository: r } ]",
		"repositories: { r: 'https://example.com' }\nimports: [ { url: 'a.yaml?token=hunter2', repository: r } ]",
		"repositories: { r: { url: 'https://me:hunter2@example.com', nonsense: 1 } }",
		"imports: [ '" + served + "', local.yaml ]\nnode_types: { B: { derived_from: A } }",
		"imports: [ { url: '" + served + "', namespace: s } ]\nnode_types: { B: { derived_from: Far } }",
	} {
		_, diags := graph.Validate(designOf(load.Memory{
			"service.yaml": []byte(header + body),
			served:         []byte(header + "node_types: { A: { nonsense: 1 }, Far: {} }"),
			"local.yaml":   []byte(header + "node_types: { A: {} }"),
		}, "service.yaml"))
		reports, _ := json.Marshal(diags.Reports())
		var sarif strings.Builder
		_ = diags.WriteSARIF(&sarif)
		if said := show(diags) + string(reports) + sarif.String(); len(diags) == 0 || strings.Contains(said, "hunter2") {
			t.Errorf("%s gives:\n%s", body, said)
		}
	}
}
