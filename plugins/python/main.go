// Python is the plugin that runs a Python script on the node's host.
package main

import "libretto/plugins/sdk"

// exporter runs a script as Python would, with standard output sent to the log, and then prints
// the entries of os.environ that its further arguments name.
const exporter = `
import os, runpy, sys
script, names = sys.argv[1], sys.argv[2:]
sys.argv, sys.path[0] = [script], os.path.dirname(script)
outputs = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
try:
    runpy.run_path(script, run_name="__main__")
finally:
    for name in names:
        if name in os.environ:
            outputs.write(os.fsencode(name + "=" + os.environ[name] + "\0"))
    outputs.flush()
`

func main() {
	sdk.Run(func(step *sdk.Step) (string, error) {
		// -u has lines logged as they are printed, and -B keeps caches out of the artifacts.
		return step.RunScript([]string{"python3", "-u", "-B"}, exporter)
	})
}
