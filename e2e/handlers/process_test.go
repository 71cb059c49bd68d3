package handlers_test

import (
	"fmt"
	"testing"

	"libretto/e2e/harness"
)

func TestAProcessNeverRunsWithOldFiles(t *testing.T) {
	p, port := newProject(t), harness.FreePorts()
	t.Cleanup(func() { _ = p.command("destroy s --yes --allow exec").Run() })
	p.write("app/main.py", `import http.server, os, words
print(words.text, file=open("`+p.aside+`/said", "w"), flush=True)
http.server.HTTPServer(("127.0.0.1", int(os.environ["PORT"])), None).serve_forever()`)
	p.write("app/words.py", "text = 'first'")
	design := nodes + fmt.Sprintf("    a: { type: Process, properties: { command: [ python3, -B, app/main.py ], port: %d }, artifacts: ARTIFACTS }\n", port)
	p.design(design, "ARTIFACTS", "{}")
	p.run(1, "apply s . --yes --allow exec", "Make that file, or its folder, one of the node's artifacts")
	p.design(design, "ARTIFACTS", "{ program: { type: Files, file: app } }")
	p.run(0, "apply s . --yes --allow exec")
	p.same("what it said", p.read("said"), "first")
	p.write("app/words.py", "text = 'second'")
	p.run(0, "apply s . --yes --allow exec", "1 to modify")
	p.same("what it said", p.read("said"), "second")
}
