package csar_test

import (
	"reflect"
	"strings"
	"testing"

	"libretto/core/csar"
)

const etsiMeta = `TOSCA-Meta-File-Version: 1.0
CSAR-Version: 1.1
Created-by: A company
  with a long name
Entry-Definitions: ./Definitions/vnf.yaml
Other-Definitions: a.yaml "b c.yaml"
   d.yaml
ETSI-Entry-Manifest: vnf.mf

Name: Files/image.img
Content-Type: application/x-iso9660-image
Algorithm: SHA-256
Hash: ABCD

Name: https://example.com/script.sh
Algorithm: SHA-256
Hash: 1234
`

func TestParseMeta(t *testing.T) {
	got, err := csar.ParseMeta([]byte(etsiMeta))
	must(t, err)
	want := csar.Meta{
		Version: "1.1", CreatedBy: "A company with a long name",
		Entry: "Definitions/vnf.yaml", Others: []string{"a.yaml", "b c.yaml", "d.yaml"},
		Extra: csar.Block{{"ETSI-Entry-Manifest", "vnf.mf"}},
		Blocks: []csar.Block{
			{{"Name", "Files/image.img"}, {"Content-Type", "application/x-iso9660-image"}},
			{{"Name", "https://example.com/script.sh"}, {"Algorithm", "SHA-256"}, {"Hash", "1234"}},
		},
		Digests: map[string]string{"Files/image.img": "abcd"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
	if again, err := csar.ParseMeta(got.Bytes()); err != nil || !reflect.DeepEqual(again, want) {
		t.Errorf("written and read again, it is %+v, %v", again, err)
	}
}

func TestVerifyNamesEveryFile(t *testing.T) {
	m := csar.Meta{Digests: map[string]string{"changed": "1", "gone": "2", "same": "3"}}
	files := []csar.File{{Path: "TOSCA.meta"}, {Path: "added", Digest: "4"}, {Path: "changed", Digest: "5"}, {Path: "same", Digest: "3"}}
	for complete, want := range map[bool]string{false: "changed gone", true: "added changed gone"} {
		m.Complete = complete
		var named []string
		for line := range strings.Lines(m.Verify(files).Error()) {
			named = append(named, strings.Fields(line)[0])
		}
		if got := strings.Join(named, " "); got != want {
			t.Errorf("with Complete %v, it names %q", complete, got)
		}
	}
}

func FuzzParseMeta(f *testing.F) {
	f.Add(etsiMeta)
	f.Add(meta)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := csar.ParseMeta([]byte(text))
		if err != nil || m.CheckDefinitions(func(string) bool { return true }) != nil {
			return
		}
		again, err := csar.ParseMeta(m.Bytes())
		if err != nil || again.Entry != m.Entry || !reflect.DeepEqual(again.Others, m.Others) || !reflect.DeepEqual(again.Digests, m.Digests) {
			t.Errorf("%+v is written as %q and read as %+v, %v", m, m.Bytes(), again, err)
		}
	})
}
