package plan_test

import "testing"

func TestARenameMayTakeTheNameThatAnotherFrees(t *testing.T) {
	w := newWorld(t)
	w.apply("a: { type: Part, properties: { setting: a } }, b: { type: Part, properties: { setting: b } }")
	const shifted = `b: { type: Part, properties: { setting: a }, metadata: { renamed_from: a } },
    c: { type: Part, properties: { setting: b }, metadata: { renamed_from: b } }`
	wantSteps(t, w.apply(shifted), "")
	wantSteps(t, w.changes(shifted), "")
}

func TestFormerNamesMayBeAListInAString(t *testing.T) {
	w := newWorld(t)
	w.apply("a: { type: Part }")
	wantSteps(t, w.apply(`b: { type: Part, metadata: { renamed_from: "[ z, a ]" } }`), "")
}
