// Ansible is the plugin that runs a playbook, by the conventions of xOpera.
package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"libretto/plugins/abi"
	"libretto/plugins/sdk"
)

//go:embed outputs.py
var callback []byte

func main() { sdk.Run(handle) }

func handle(step *sdk.Step) (any, error) {
	variables, err := extraVariables(step.Inputs)
	if err != nil {
		return nil, err
	}
	hosts, err := json.Marshal(map[string]any{"all": map[string]any{"hosts": map[string]any{"opera": hostVariables(step.Host)}}})
	if err != nil {
		return nil, err
	}
	variablesFile, err1 := step.WriteScratch("variables.json", variables)
	inventory, err2 := step.WriteScratch("inventory.json", hosts)
	callbackFile, err3 := step.WriteScratch("callbacks/libretto_outputs.py", callback)
	work := step.Scratch + "/work"
	if err := errors.Join(err1, err2, err3, gather(step, work)); err != nil {
		return nil, err
	}
	env := map[string]string{
		"ANSIBLE_CALLBACK_PLUGINS": path.Dir(callbackFile), "ANSIBLE_LOCAL_TEMP": step.Scratch + "/tmp", "ANSIBLE_NOCOLOR": "1",
		"ANSIBLE_RETRY_FILES_ENABLED": "0", "ANSIBLE_INVENTORY_UNPARSED_FAILED": "1",
	}
	if host := step.Host; host != nil {
		// Only this key and this host's are used, and no connection outlives the step.
		env["ANSIBLE_HOST_KEY_CHECKING"] = "1"
		env["ANSIBLE_SSH_ARGS"] = "-F /dev/null -o IdentitiesOnly=yes -o StrictHostKeyChecking=yes -o GlobalKnownHostsFile=/dev/null " +
			`-o 'UserKnownHostsFile="` + host.KnownHostsFile + `"'`
	}
	command := []string{"ansible-playbook", "--inventory", inventory, "--extra-vars", "@" + variablesFile, "./" + path.Base(step.ArtifactFile)}
	if _, err := step.Exec(abi.Exec{Command: command, Env: env, Dir: work}); err != nil {
		return nil, fmt.Errorf("%s failed: %w", step.Artifact, err)
	}
	return readOutputs(step)
}

// readOutputs reads what the callback has written.
func readOutputs(step *sdk.Step) (json.RawMessage, error) {
	written, err := step.Call(abi.Message{Read: &abi.Read{Path: "outputs.json", Scratch: true}})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("the playbook ran, but Ansible did not report its outputs; see the log")
	} else if err != nil {
		return nil, err
	}
	var report struct {
		Outputs   json.RawMessage
		Unmatched bool
	}
	if err := json.Unmarshal(written.Data, &report); err != nil {
		return nil, fmt.Errorf("the values of set_stats cannot be read: %w", err)
	} else if report.Unmatched { // for Ansible, that is a success
		return nil, fmt.Errorf(`%s did nothing, as its plays name hosts that the inventory lacks; write "hosts: all" for the node's host`, step.Artifact)
	}
	return report.Outputs, nil
}

// hostVariables has modules piped to Python, so that their arguments never lie in ~/.ansible, where a killed run would leave them.
func hostVariables(host *abi.Host) map[string]string {
	if host == nil {
		return map[string]string{
			"ansible_host": "localhost", "ansible_connection": "local",
			"ansible_python_interpreter": "{{ ansible_playbook_python }}", "ansible_pipelining": "true",
		}
	}
	return map[string]string{
		"ansible_host": host.Address, "ansible_port": host.Port, "ansible_user": host.User, "ansible_ssh_private_key_file": host.KeyFile,
		"ansible_python_interpreter": "auto_silent", "ansible_pipelining": "true",
	}
}

// gather copies the playbook, its dependencies and the node's artifacts into one folder. Each is
// also there under the path that get_artifact gives. Of two with one name, the earlier stays.
func gather(step *sdk.Step, work string) error {
	const script = `set -e; mkdir "$0"; cd "$0"
while [ $# -gt 0 ]; do [ -e "./$2" ] || { mkdir -p "$(dirname "./$2")"; cp -R "$1" "./$2"; }; shift 2; done`
	command := []string{"sh", "-c", script, work, step.ArtifactFile, path.Base(step.ArtifactFile)}
	for _, artifact := range step.Artifacts {
		command = append(command, artifact.File, path.Base(artifact.File))
	}
	for _, artifact := range step.Artifacts {
		if fs.ValidPath(artifact.Location) && !strings.Contains(artifact.Location, ":") {
			command = append(command, artifact.File, artifact.Location)
		}
	}
	if _, err := step.Exec(abi.Exec{Command: command}); err != nil {
		return fmt.Errorf("the playbook's files cannot be copied: %w", err)
	}
	return nil
}
