// Opentofu is the plugin that applies, checks and destroys a module with the program tofu.
package main

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"

	"libretto/plugins/abi"
	"libretto/plugins/sdk"
)

const (
	stateFile = "terraform.tfstate"
	// stateKey names the record of the passphrase with which OpenTofu encrypts the state while it works on that.
	stateKey = "OpenTofu passphrase"
)

const encryption = `
key_provider "pbkdf2" "libretto" {
  passphrase = %q
  iterations = 200000
}
method "aes_gcm" "libretto" { keys = key_provider.pbkdf2.libretto }
state {
  method   = method.aes_gcm.libretto
  enforced = true
}`

// localBackend overrides a module's backend or cloud block, under which tofu would ignore -state, and share a
// state with others. Override files count in the order of their names, and other nodes may be reading this one.
const localBackend = `echo 'terraform {
  backend "local" {}
}' >".libretto$$" && mv ".libretto$$" zz_libretto_override.tf`

type module struct {
	step *sdk.Step
	dir  string
	env  map[string]string
	// variables and state are the options that name those files.
	variables, state string
}

func main() { sdk.Run(handle) }

func handle(step *sdk.Step) (any, error) {
	if step.Operation == abi.Stop || step.Operation == abi.Ready {
		return nil, nil
	}
	// A module that has failed before it made anything may well fail to be destroyed, too.
	if step.Operation == abi.Delete {
		if made, err := hasState(step); !made {
			return nil, err
		}
	}
	m, err := open(step)
	if err != nil {
		return nil, err
	}
	switch step.Operation {
	case abi.Check:
		return m.check()
	case abi.Delete:
		if err := m.change("destroy"); err != nil {
			return nil, err
		}
		if _, err := step.Call(abi.Message{Keep: &abi.Keep{Name: abi.KeptFile + stateFile}}); err != nil {
			return nil, err
		}
		return nil, step.Keep(stateKey, "")
	}
	if err := m.change("apply"); err != nil {
		return nil, err
	}
	return m.outputs()
}

func hasState(step *sdk.Step) (bool, error) {
	reply, err := step.Call(abi.Message{Exec: &abi.Exec{Command: []string{"test", "-s", step.Folder + "/" + stateFile}, State: stateFile}})
	if err == nil && reply.Status != 0 && reply.Status != 1 {
		err = errors.New("its state cannot be looked for")
	}
	return err == nil && reply.Status == 0, err
}

// open initialises the module that the artifact is, or lies in.
func open(step *sdk.Step) (*module, error) {
	m := &module{step: step, dir: step.ArtifactFile, state: "-state=" + step.Folder + "/" + stateFile}
	if extension := path.Ext(m.dir); extension == ".tf" || extension == ".tofu" || extension == ".json" {
		m.dir = path.Dir(m.dir)
	}
	variables, secrets, err := splitInputs(step)
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(variables)
	if err != nil {
		return nil, err
	}
	file, err := step.WriteScratch("inputs.tfvars.json", text) // in JSON, no value is read as an expression
	if m.variables = "-var-file=" + file; err != nil {
		return nil, err
	}

	passphrase := step.Kept[stateKey]
	if passphrase == "" {
		passphrase = rand.Text()
		if err := step.Keep(stateKey, passphrase); err != nil {
			return nil, err
		}
	}
	m.env = sdk.Variables(secrets)
	maps.Copy(m.env, map[string]string{
		"TF_ENCRYPTION": fmt.Sprintf(encryption, passphrase), "TF_DATA_DIR": step.Folder + "/.terraform",
		"TF_IN_AUTOMATION": "1", "TF_INPUT": "0",
	})
	if _, err := step.Exec(abi.Exec{Command: []string{"sh", "-c", localBackend}, Dir: m.dir}); err != nil {
		return nil, fmt.Errorf("the module's folder cannot be written to: %w", err)
	}
	if _, err := m.tofu(false, "init", "-reconfigure", m.variables); err != nil || step.Operation == abi.Delete {
		return m, err
	}
	return m, m.checkDeclared(variables)
}

func (m *module) tofu(capture bool, command string, options ...string) ([]byte, error) {
	printed, err := m.step.Exec(abi.Exec{
		Command: append([]string{"tofu", command, "-no-color"}, options...), Env: m.env, Dir: m.dir, Capture: capture, State: stateFile,
	})
	if err != nil {
		return printed, fmt.Errorf("tofu %s failed: %w", command, err)
	}
	return printed, nil
}

// change applies or destroys. Even if that fails, some things may have been made or removed.
func (m *module) change(command string) error {
	_, err := m.tofu(false, command, "-auto-approve", "-backup=-", m.variables, m.state)
	if trackErr := m.track(); trackErr != nil {
		m.step.Logf("Its resources cannot be listed: %v", trackErr)
	}
	return err
}

// outputs gives each output by its name, and those that are not sensitive also as the map "outputs".
func (m *module) outputs() (any, error) {
	printed, err := m.tofu(true, "output", "-json", m.variables, m.state)
	if err != nil {
		return nil, err
	}
	var all map[string]struct {
		Sensitive bool
		Value     json.RawMessage
	}
	if err := json.Unmarshal(printed, &all); err != nil {
		return nil, errors.New("what tofu output printed is not JSON")
	}
	public, outputs := map[string]any{}, map[string]any{}
	for name, output := range all {
		if outputs[name] = output.Value; !output.Sensitive {
			public[name] = output.Value
		}
	}
	outputs["outputs"] = public
	return outputs, nil
}

// check reads the changes from the machine-readable output of a plan.
func (m *module) check() (any, error) {
	printed, err := m.tofu(true, "plan", "-json", m.variables, m.state)
	var differences []string
	for line := range bytes.Lines(printed) {
		var message struct {
			Type       string
			Text       string `json:"@message"`
			Diagnostic struct{ Detail string }
			Change     struct{ Action string }
		}
		_ = json.Unmarshal(line, &message) // anything else has no type
		switch message.Type {
		case "planned_change":
			if message.Change.Action != "read" { // the data source of a check block is read in every plan
				differences = append(differences, message.Text)
			}
		case "diagnostic":
			m.step.Logf("%s\n%s", message.Text, message.Diagnostic.Detail)
		}
	}
	if err != nil {
		return nil, err
	}
	return sdk.Differs(differences...)
}
