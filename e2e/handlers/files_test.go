package handlers_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

func TestChangedFilesAreFoundAndRepaired(t *testing.T) {
	p := newProject(t)
	p.run(0, "apply s --yes "+filepath.Join(harness.Root(), "examples", "static-site"))
	p.run(0, "drift s")
	pages, _ := filepath.Glob(filepath.Join(p.data, "deployments/*/workspace/www/index.html"))
	certificates, _ := filepath.Glob(filepath.Join(p.data, "deployments/*/workspace/tls/*.crt"))
	p.write(pages[0], "defaced")
	p.must(os.Remove(certificates[0]))
	p.run(1, "drift s", "www/index.html has been changed", "certificate is gone")
	p.run(0, "apply s --yes")
	p.run(0, "drift s")
}

func (p *project) workspaceFile(name string) string {
	p.Helper()
	found, _ := filepath.Glob(filepath.Join(p.data, "deployments/*/workspace", name))
	p.same("the number of files "+name, len(found), 1)
	data, err := os.ReadFile(found[0])
	p.must(err)
	return string(data)
}

const nodes = header + "service_template:\n  node_templates:\n"

func TestAPlanRefusesTwoSitesInOneFolder(t *testing.T) {
	p := newProject(t)
	const one, other = "    a: { type: Site }\n", "    b: { type: Site }\n"
	p.design(nodes + one + other)
	p.run(1, "plan s .", "a and b would both write www/style.css")
	p.design(nodes + one)
	p.run(0, "apply s . --yes")
	p.design(nodes + one + other)
	p.run(1, "plan s .", "a and b would both write www/style.css")
	p.design(nodes + other) // it takes over the folder
	p.run(0, "apply s . --yes")
}

func TestAPlanRefusesDefaultNamesThatClash(t *testing.T) {
	p := newProject(t)
	for design, file := range map[string]string{
		"    a b: { type: File }\n    a-b: { type: File }\n":                                     "a-b.txt",
		"    a: { type: File }\n    b: { type: File, properties: { name: a.txt } }\n":            "a.txt",
		"    a: { type: Certificate }\n    b: { type: File, properties: { name: tls/a.key } }\n": "tls/a.key",
	} {
		p.design(nodes + design)
		p.run(1, "plan s .", "would both write "+file)
	}
}

func TestTwoPagesSwapTheirFileNames(t *testing.T) {
	p := newProject(t)
	const design = nodes + `    site: { type: Site }
    a: { type: Page, properties: { name: ONE, title: Tosca }, requirements: [ site: site ] }
    b: { type: Page, properties: { name: TWO, title: Aida }, requirements: [ site: site ] }
`
	for _, names := range [][2]string{{"x.html", "y.html"}, {"y.html", "x.html"}} {
		p.design(design, "ONE", names[0], "TWO", names[1])
		p.run(0, "apply s . --yes")
		p.same("that a has its file", strings.Contains(p.workspaceFile("www/"+names[0]), "Tosca"), true)
		p.same("that b has its file", strings.Contains(p.workspaceFile("www/"+names[1]), "Aida"), true)
	}
}

func TestANodeNameStaysOutOfTheExamplesCommand(t *testing.T) {
	p := newProject(t)
	example, err := os.ReadFile(filepath.Join(harness.Root(), "examples", "static-site", "service.yaml"))
	p.must(err)
	const name = `"my $(web); server"`
	p.design(string(example), "    nginx:\n", "    "+name+":\n", "[ nginx, path ]", "[ "+name+", path ]")
	p.run(0, "apply s . --yes")
	p.same("the command", p.output("command"), `nginx -p "$PWD" -c my-web-server.conf`)
	p.workspaceFile("my-web-server.conf")
}

func TestAFileThatHoldsASecretIsPrivate(t *testing.T) {
	p := newProject(t)
	p.design(header + `service_template:
  inputs: { token: { type: string, metadata: { sensitive: true } } }
  node_templates:
    secret: { type: File, properties: { content: { $concat: [ token=, { $get_input: token } ] } } }
    plain: { type: File }
`)
	p.run(0, "apply s . --yes --input token=sesame")
	for name, want := range map[string]bool{"": true, "secret.txt": true, "plain.txt": false} {
		found, _ := filepath.Glob(filepath.Join(p.data, "deployments/*/workspace", name))
		info, err := os.Stat(found[0])
		p.must(err)
		p.same("that workspace/"+name+" is private", info.Mode().Perm()&0o077 == 0, want)
	}
	p.run(0, "destroy s --yes")
	harness.ExpectNotStored(p, p.data, "sesame")
}
