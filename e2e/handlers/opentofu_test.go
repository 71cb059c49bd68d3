//go:build infrastructure

package handlers_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

func TestTheLifeOfAModule(t *testing.T) {
	p := newProject(t)
	p.write("module/main.tf", `variable "text" { type = string }
variable "aside" { type = string }
resource "terraform_data" "note" { input = var.text }
resource "terraform_data" "outside" { input = fileexists("${var.aside}/wanted") }
resource "terraform_data" "mark" {
  input = var.aside
  provisioner "local-exec" { command = "echo made >> ${self.input}/marks" }
  provisioner "local-exec" {
    when    = destroy
    command = "echo destroyed >> ${self.input}/marks"
  }
}
output "said" { value = terraform_data.note.output }
output "hidden" {
  value     = "${var.text}-hidden"
  sensitive = true
}
`)
	p.design(header+`service_template:
  inputs: { text: { type: string } }
  node_templates:
    m:
      type: Module
      properties: { variables: { text: { $get_input: text }, aside: ASIDE } }
      artifacts: { module: { type: TofuModule, file: module } }
  outputs: { all: { type: map, value: { $get_attribute: [ m, outputs ] } } }
`, "ASIDE", p.aside)
	p.run(1, "apply s . --yes --input text=a", "--allow exec")
	p.run(0, "apply s . --yes --allow exec"+p.inputs(map[string]any{"text": tricky}))
	p.same("the outputs", p.output("all"), "map[said:"+tricky+"]")
	p.run(0, "status s --json", "terraform_data.note")
	harness.ExpectNotStored(p, p.data, "encrypted_data") // the state is not on the disk
	folders, _ := filepath.Glob(filepath.Join(p.data, "deployments/*/nodes/*"))
	p.must(os.RemoveAll(folders[0])) // so another server can go on
	p.run(0, "apply s --yes --allow exec --input text=other", "0 added, 1 changed")
	p.same("the outputs", p.output("all"), "map[said:other]")
	p.run(0, "drift s --allow exec")
	p.set("wanted", "changed")
	p.run(1, "drift s --allow exec", "terraform_data.outside")
	harness.ExpectNotStored(p, p.data, "other-hidden")
	p.run(0, "destroy s --yes --allow exec")
	p.same("the marks", p.read("marks"), "made\ndestroyed")
}

const plainModule = header + `service_template:
  node_templates:
    m: { type: Module, artifacts: { module: { type: TofuModule, file: module } } }
  outputs: { all: { type: map, value: { $get_attribute: [ m, outputs ] } } }
`

func TestAModuleThatMadeNothingCanBeMendedOrDestroyed(t *testing.T) {
	p := newProject(t)
	p.design(plainModule)
	p.write("module/main.tf", `resource "terraform_data" {`)
	p.run(1, "apply s . --yes --allow exec", "tofu init failed")
	p.write("module/main.tf", `variable "unset" {}`)
	p.run(1, "apply s . --yes --allow exec", "No value for required variable")
	p.run(0, "destroy s --yes --allow exec")
}

func TestAModuleKeepsItsStateInTheDeploymentWhateverItsBackend(t *testing.T) {
	p := newProject(t)
	backend := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the backend was called") }))
	defer backend.Close()
	p.design(plainModule)
	p.write("module/main.tf", `terraform {
  backend "http" { address = "`+backend.URL+`" }
}
resource "terraform_data" "a" { input = file("`+p.set("needed", "text")+`") }
output "outputs" { value = terraform_data.a.output }
`)
	p.run(0, "apply s . --yes --allow exec")
	p.same("the outputs", p.output("all"), "map[outputs:text]")
	p.must(os.Remove(p.aside + "/needed"))
	p.run(1, "drift s --allow exec", "no file exists")
	p.set("needed", "text")
	p.run(0, "destroy s --yes --allow exec", "1 destroyed")
}

func TestAModuleRefusesAVariableThatItDoesNotDeclare(t *testing.T) {
	p := newProject(t)
	p.write("module/main.tf", `variable "size" { default = 1 }
resource "terraform_data" "disk" { input = var.size }
output "size" { value = terraform_data.disk.output }
`)
	p.design(plainModule, "type: Module,", "type: Module, properties: { variables: { sise: 7 } },")
	p.run(1, "apply s . --yes --allow exec", `declares no variable "sise"; it has size`)
	p.design(plainModule, "type: Module,", "type: Module, properties: { variables: { size: 7 } },")
	p.run(0, "apply s . --yes --allow exec", "1 added")
	p.same("the outputs", p.output("all"), "map[size:7]")
}

func TestAModuleWithACheckBlockHasNoDrift(t *testing.T) {
	p := newProject(t)
	p.design(plainModule)
	p.write("module/main.tf", `resource "terraform_data" "a" {}
check "other" {
  data "terraform_remote_state" "other" {
    backend = "local"
    config  = { path = "`+p.set("other.tfstate", `{"version": 4, "outputs": {}}`)+`" }
  }
  assert {
    condition     = data.terraform_remote_state.other.backend == "local"
    error_message = "It has moved."
  }
}
`)
	p.run(0, "apply s . --yes --allow exec")
	p.run(0, "drift s --allow exec")
}

func TestAModuleLosesNothingWhenItsRunIsCutOff(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
		t.Run(signal.String(), func(t *testing.T) {
			p := newProject(t)
			p.design(plainModule)
			p.write("module/main.tf", strings.ReplaceAll(`resource "terraform_data" "first" {
  provisioner "local-exec" { command = "echo made >> ASIDE/marks" }
}
resource "terraform_data" "slow" {
  depends_on = [terraform_data.first]
  provisioner "local-exec" { command = "test -e ASIDE/began || { echo yes > ASIDE/began; sleep 600; }" }
}
`, "ASIDE", p.aside))
			apply := p.command("apply s . --yes --allow exec")
			p.must(apply.Start())
			p.await("the second resource", func() bool { return p.read("began") != "" })
			_, _ = apply.Process.Signal(signal), apply.Wait()
			p.run(0, "apply s --yes --allow exec")
			p.same("the marks", p.read("marks"), "made")
		})
	}
}
