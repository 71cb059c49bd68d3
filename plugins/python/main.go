// Python is the plugin that runs a Python script on the node's host.
package main

import "libretto/plugins/sdk"

// exporter runs a script as Python would, with standard output sent to the log, and then prints
// the entries of os.environ that its further arguments name. It does that before an os.exec too.
const exporter = `
import os, runpy, sys
script, names = sys.argv[1], sys.argv[2:]
sys.argv, sys.path[0] = [script], os.path.dirname(script)
outputs = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
def report():
    if os.getpid() != pid:
        return
    outputs.write(b"\0")
    for name in names:
        if name in os.environ:
            outputs.write(os.fsencode(name + "=" + os.environ[name] + "\0"))
    outputs.flush()
pid = os.getpid()
sys.addaudithook(lambda event, _: event == "os.exec" and report())
try:
    runpy.run_path(script, run_name="__main__")
finally:
    report()
`

func main() {
	sdk.Run(func(step *sdk.Step) (any, error) {
		// -u has lines logged as they are printed, and -B keeps caches out of the artifacts.
		return step.RunScript([]string{"python3", "-u", "-B"}, exporter)
	})
}
