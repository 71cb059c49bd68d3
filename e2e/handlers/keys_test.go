package handlers_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

func TestAKeyPairIsOneThatOpenSSHReadsAndStaysTheSame(t *testing.T) {
	p := newProject(t)
	p.write("copy.sh", `umask 077; printf %s "$key" > `+p.aside+"/id")
	p.design(header + `service_template:
  inputs: { algorithm: { type: string, default: ed25519 }, comment: { type: string, default: floria } }
  node_templates:
    pair: { type: KeyPair, properties: { algorithm: { $get_input: algorithm }, comment: { $get_input: comment } } }
    user:
      type: Component
      requirements: [ depends_on: pair ]
      interfaces: { Standard: { operations: { create: { implementation: copy.sh, inputs: { key: { $get_attribute: [ pair, private_key ] } } } } } }
  outputs: { public: { type: string, value: { $get_attribute: [ pair, public_key ] } } }
`)
	derived := func(inputs string) string {
		p.run(0, "apply s . --yes --allow exec "+inputs)
		printed, err := exec.Command("ssh-keygen", "-y", "-f", p.aside+"/id").Output()
		p.must(err)
		harness.ExpectNotStored(p, p.data, strings.Split(p.read("id"), "\n")[3])
		return strings.TrimSpace(string(printed))
	}
	first := derived("")
	p.same("the public key", p.output("public"), first+" floria")
	p.same("the key after a change", derived("--input comment=mario"), first)
	p.same("its line", p.output("public"), first+" mario")
	other := derived("--input algorithm=ecdsa")
	p.same("the other key", p.output("public"), "ecdsa-sha2-nistp256 "+strings.Fields(other)[1]+" mario")
}

func TestALostTLSKeyComesBackTheSame(t *testing.T) {
	p := newProject(t)
	p.design(nodes + "    a: { type: Certificate }\n")
	p.run(0, "apply s . --yes")
	key := p.workspaceFile("tls/a.key")
	files, _ := filepath.Glob(filepath.Join(p.data, "deployments/*/workspace/tls/a.key"))
	p.must(os.Remove(files[0]))
	harness.ExpectNotStored(p, p.data, strings.Split(key, "\n")[1])
	p.run(1, "drift s", "is gone")
	p.run(0, "apply s --yes")
	p.same("the key", p.workspaceFile("tls/a.key"), key)
}
