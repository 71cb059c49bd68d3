package kubernetes

import (
	"testing"

	"libretto/core/value"
)

func TestAManifestIsReadAsKubectlReadsIt(t *testing.T) {
	const text = "\uFEFFkind: List\r\nitems:\r\n- { mode: 0644, big: 1_000, on: yes, word: 'no', day: 2024-03-04 }\r\n---\r\n---\r\nstdin: Off\r\n"
	const want = `[{"mode":420,"big":1000,"on":true,"word":"no","day":"2024-03-04"},{"stdin":false}]`
	if objects, err := readManifest([]byte(text)); err != nil || string(value.List(objects...).AppendJSON(nil)) != want {
		t.Errorf("got %v, %v", objects, err)
	}
}
