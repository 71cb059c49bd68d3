// Bash is the plugin that runs a script on the host's machine.
package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"libretto/plugins/abi"
	"libretto/plugins/sdk"
)

// exporter runs the script $0 in its own shell, with standard output sent to the log, and prints
// the variables that its arguments name. A script may set its own EXIT trap, so exit and the end
// of the script print them too; the last printing counts. Names and values are never evaluated.
const exporter = `
exec 197>&1 1>&2
libretto_outputs=("$@")
set --
libretto_print() {
	local libretto_name
	for libretto_name in "${libretto_outputs[@]}"; do
		if [[ $libretto_name =~ ^[A-Za-z_][A-Za-z0-9_]*$ && -n ${!libretto_name+set} ]]; then
			printf '%s=%s\0' "$libretto_name" "${!libretto_name}" >&197
		fi
	done
}
exit() { local libretto_status=${1-$?}; libretto_print; builtin exit "$libretto_status"; }
trap libretto_print EXIT
. "$0"
exit
`

func main() { sdk.Run(handle) }

func handle(step *sdk.Step) (string, error) {
	exec := abi.Exec{Command: []string{"bash", step.ArtifactFile}, Env: variables(step.Inputs), Capture: len(step.Outputs) > 0}
	exported := step.Legacy && exec.Capture
	if exported {
		exec.Command = append([]string{"bash", "-c", exporter, step.ArtifactFile}, step.Outputs...)
	}
	printed, err := step.Exec(exec)
	switch {
	case err != nil:
		return "", fmt.Errorf("%s failed: %w", step.Artifact, err)
	case !exported:
		return string(printed), nil
	}
	outputs := map[string]any{}
	for entry := range strings.SplitSeq(string(printed), "\x00") {
		if name, text, found := strings.Cut(entry, "="); found {
			outputs[name] = text
		}
	}
	return sdk.Outputs(outputs)
}

// variables gives strings as they are, null not at all, and everything else as JSON.
func variables(inputs map[string]json.RawMessage) map[string]string {
	env := map[string]string{}
	for name, raw := range inputs {
		var text *string
		if json.Unmarshal(raw, &text) != nil {
			env[name] = string(raw)
		} else if text != nil {
			env[name] = *text
		}
	}
	return env
}
