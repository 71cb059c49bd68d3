package handlers_test

import (
	"crypto/sha256"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/user"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

// sshd starts a server for the test's own user, and gives the flags that list it in an environment.
func (p *project) sshd(settings ...string) string {
	port := harness.FreePorts()
	for _, name := range []string{"host", "user"} {
		p.tool(p.aside, nil, "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", name)
	}
	if os.Geteuid() == 0 {
		p.must(os.MkdirAll("/run/sshd", 0o755))
	}
	p.daemon(port, "/usr/sbin/sshd", "-D", "-e", "-f", p.set("sshd_config", fmt.Sprintf(`ListenAddress 127.0.0.1:%d
HostKey %[2]s/host
AuthorizedKeysFile %[2]s/user.pub
PasswordAuthentication no
StrictModes no
PidFile none
Subsystem sftp internal-sftp
`, port, p.aside)+strings.Join(settings, "\n")))
	me, err := user.Current()
	p.must(err)
	return fmt.Sprintf(" --credential key=%[1]s/user --ssh %s@127.0.0.1:%d,credential=key,host-key=%[1]s/host.pub", p.aside, me.Username, port)
}

// hosted is a TOSCA 1.3 design whose one operation runs on a machine.
func (p *project) hosted(implementation string) {
	p.write("service.yaml", `tosca_definitions_version: tosca_simple_yaml_1_3
node_types:
  Part:
    derived_from: tosca.nodes.SoftwareComponent
    attributes: { said: { type: string }, via: { type: string }, unmapped: { type: integer, default: 1 } }
topology_template:
  inputs: { text: { type: string } }
  node_templates:
    machine: { type: tosca.nodes.Compute, attributes: { private_address: 127.0.0.1 } }
    part:
      type: Part
      requirements: [ host: machine ]
      artifacts: { note: { type: tosca.artifacts.File, file: files/note.txt } }
      interfaces:
        Standard:
          operations:
            start:
              implementation: `+implementation+`
              inputs: { text: { get_input: text }, aside: `+p.aside+` }
              outputs: { said: [ SELF, said ], via: [ SELF, via ] }
  outputs:
    said: { value: { get_attribute: [ part, said ] } }
    via: { value: { get_attribute: [ part, via ] } }
    unmapped: { value: { get_attribute: [ part, unmapped ] } }
`)
	p.write("files/note.txt", "noted")
}

func TestScriptsRunHereAndOverSSH(t *testing.T) {
	for name, script := range map[string]string{
		"start.sh": `echo working; sleep 600 & echo $! > "$aside/service"
export said="$text $(cat ../files/note.txt)" via=${SSH_CONNECTION:+ssh}`,
		"start.py": `import os, subprocess
print("working")
open(os.environ["aside"] + "/service", "w").write(str(subprocess.Popen(["sleep", "600"]).pid))
os.environ["said"] = os.environ["text"] + " " + open("../files/note.txt").read()
os.environ["via"] = "ssh" if "SSH_CONNECTION" in os.environ else ""`,
	} {
		for _, via := range []string{"", "ssh"} {
			t.Run(name+via, func(t *testing.T) {
				p, grants := newProject(t), " --exec"
				if via == "ssh" {
					grants = p.sshd()
				}
				p.hosted("scripts/" + name)
				p.write("scripts/"+name, script)
				p.run(0, "environment set e"+grants)
				p.run(0, "apply s . --yes --environment e"+p.inputs(map[string]any{"text": tricky}), "| working")
				p.same("the text", p.output("said"), tricky+" noted")
				p.same("the way", p.output("via"), via)
				p.same("that the service runs", isRunning(p.read("service")), true)
				p.run(0, "destroy s --yes")
				p.same("that the service is left", isRunning(p.read("service")), false)
			})
		}
	}
}

func TestSSHChecksTheHostKeyAndEndsWithTheRun(t *testing.T) {
	p := newProject(t)
	grants := p.sshd()
	p.hosted("start.sh")
	p.write("start.sh", `echo "$LIBRETTO_ARTIFACTS" > "$aside/folder"; sleep 600 & echo $! > "$aside/child"; wait`)
	p.run(0, "environment set e"+strings.Replace(grants, "host.pub", "user.pub", 1))
	p.run(1, "apply s . --yes --environment e --input text=a", "ssh ", "not the one that the environment lists")
	p.same("what has run", p.read("folder"), "")

	p.run(0, "environment set e"+grants)
	apply := p.command("apply s --yes")
	p.must(apply.Start())
	p.await("the script", func() bool { return p.read("child") != "" })
	_, _ = apply.Process.Kill(), apply.Wait()
	p.await("its end", func() bool {
		_, err := os.Stat(p.read("folder"))
		return !isRunning(p.read("child")) && os.IsNotExist(err)
	})
	harness.ExpectNotStored(p, p.data, "PRIVATE KEY")
}

func TestADownloadIsCheckedBeforeItRuns(t *testing.T) {
	p := newProject(t)
	script := `. ./lib/words.sh; echo "$words $token" > ` + p.aside + `/ran; echo "the token is $token"`
	repository := httptest.NewServer(http.FileServer(http.Dir(p.aside)))
	defer repository.Close()
	p.set("op.sh", script+" # changed")
	p.set("lib/words.sh", "words=fetched")
	p.write("service.yaml", header+fmt.Sprintf(`repositories: { scripts: { url: "%s/" } }
service_template:
  node_templates:
    a:
      type: Component
      interfaces:
        Standard:
          operations:
            create:
              inputs: { use_credentials: [ token ] }
              implementation:
                primary: { type: Bash, file: op.sh, repository: scripts, checksum: "%x", checksum_algorithm: SHA-256 }
                dependencies: [ { type: Bash, file: lib/words.sh, repository: scripts } ]
`, repository.URL, sha256.Sum256([]byte(script))))
	token := p.set("token", "plum-orbit-4471\n")
	p.run(0, "environment set e --exec --credential token="+token)
	p.run(1, "apply s . --yes --environment e", `shares no credential "token"`)
	p.run(0, "environment set e --exec --shared-credential token")
	p.run(1, "apply s . --yes --environment e", "credential token", "download 127.0.0.1", "not the one that the template gives")
	p.same("what has run", p.read("ran"), "")

	p.set("op.sh", script)
	printed := p.run(0, "apply s --yes", "the token is") + p.run(0, "environment list --json")
	p.same("what has run", p.read("ran"), "fetched plum-orbit-4471")
	p.same("that the token is shown", strings.Contains(printed, "plum"), false)
	harness.ExpectNotStored(p, p.data, "plum-orbit")
}

func TestBashGetsTheOptionsOfTheFirstLine(t *testing.T) {
	p := newProject(t)
	p.hosted("start.sh")
	for _, line := range []string{"#!/bin/bash -e", "#! /bin/sh -ue ", "#!/usr/bin/env -S bash -u -eo pipefail"} {
		p.write("start.sh", line+"\n(exit 7)\nexport said=on")
		p.run(1, "apply s . --yes --allow exec --input text=a", "status 7")
	}
	p.write("start.sh", "#!/bin/bash -eux\nexport said=$text")
	p.run(0, "apply s . --yes --allow exec --input text=a")
	p.same("the text", p.output("said"), "a")
}

func TestOpeningTheLogAgainLosesNothingOverSSH(t *testing.T) {
	p := newProject(t)
	p.hosted("start.sh")
	p.write("start.sh", "#!/bin/bash -e\n"+`echo the first line; echo second > /dev/stderr; echo third > "$LOG_FILE"; (exit 7); true`)
	p.run(0, "environment set e"+p.sshd())
	p.run(1, "apply s . --yes --environment e --input text=a", "| the first line", "| second", "| third", "status 7")
}

func TestADownloadHasItsOwnHostsCredentialAndCA(t *testing.T) {
	p := newProject(t)
	mirror := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "export said='the mirror got [%s]'", r.Header.Get("Authorization"))
	}))
	defer mirror.Close()
	repository := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer sesame" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		http.Redirect(w, r, mirror.URL, http.StatusFound)
	}))
	defer repository.Close()
	ca := p.set("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: repository.Certificate().Raw})))
	p.hosted(repository.URL + "/start.sh")
	p.run(0, fmt.Sprintf("environment set e --exec --credential token=%s --http %s,credential=token,ca=%s --http %s,ca=%[3]s",
		p.set("token", "Bearer sesame"), repository.Listener.Addr(), ca, mirror.Listener.Addr()))
	p.run(0, "apply s . --yes --environment e --input text=a")
	p.same("the text", p.output("said"), "the mirror got []")
}

func TestScriptsSavedOnWindowsRunAsCleanOnesDo(t *testing.T) {
	p := newProject(t)
	windows := strings.NewReplacer("\n", "\r\n").Replace
	p.hosted("start.sh")
	p.write("start.sh", "\uFEFF"+windows("#!/bin/bash -e\n. ./lib/words.sh\nexport said=\"$words $(bash ./helper) $(wc -c <data.txt)\"\n"))
	p.write("lib/words.sh", windows("words=\\\nsourced\n"))
	p.write("helper", windows("#!/bin/sh\necho helped\n"))
	p.write("data.txt", windows("a\n"))
	p.run(0, "apply s . --yes --allow exec --input text=a")
	p.same("the text", p.output("said"), "sourced helped 3")

	script := windows("export said=fetched\n")
	repository := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, script) }))
	defer repository.Close()
	p.hosted(fmt.Sprintf(`{ primary: { type: tosca.artifacts.Implementation.Bash, file: "%s/a.sh", checksum: "%x", checksum_algorithm: SHA-256 } }`,
		repository.URL, sha256.Sum256([]byte(script))))
	p.run(0, "apply s . --yes --allow exec")
	p.same("the text", p.output("said"), "fetched")
}

// By default, sshd starts to drop connections when ten have not signed in yet.
func TestManyStepsReachOneHostAtOnce(t *testing.T) {
	p := newProject(t)
	p.write("service.yaml", header+`service_template:
  node_templates:
    machine: { type: Compute, properties: { public_address: 127.0.0.1 } }
    part: { type: Software, count: 4, requirements: [ host: machine ], interfaces: { Standard: { operations: { create: create.sh } } } }
`)
	p.write("create.sh", "")
	p.run(0, "environment set e"+p.sshd("MaxStartups 1"))
	p.run(0, "apply s . --yes --environment e")
}
