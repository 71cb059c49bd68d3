package assist_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"libretto/core/load"
)

func scattered() load.Memory {
	const version = "tosca_definitions_version: tosca_2_0\n"
	const pinned = version + "data_types: { Word: { derived_from: string } }\n"
	return load.Memory{
		entry: fmt.Appendf(nil, version+`imports:
- lib/types.yaml # the types
- url: 'lib/pinned.yaml#sha256=%x'
- profile: mine:1.0
service_template:
  node_templates:
    app:
      type: App
      artifacts:
        program: { type: Files, file: app }
`, sha256.Sum256([]byte(pinned))),
		"lib/types.yaml": []byte(version + `imports:
- profile: libretto:1.0
- /lib/base.yaml
node_types:
  App:
    derived_from: Component
    interfaces:
      Standard:
        operations:
          create: ../scripts/create.sh
          delete: scripts/delete.sh
`),
		"lib/base.yaml":     []byte(version),
		"lib/pinned.yaml":   []byte(pinned),
		"profile.yaml":      []byte(version + "profile: mine:1.0\n"),
		"unused.yaml":       []byte(version + "imports: [ lib/types.yaml ]\n"),
		"scripts/create.sh": nil, "scripts/delete.sh": nil, "app/main.py": nil,
	}
}

func TestPathsFollowAFileThatMoves(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"lib/types.yaml", "lib/kinds.yaml", "lib/kinds.yaml | lib/kinds.yaml"},
		{"lib/types.yaml", "a/b/my types.yaml", "../../scripts/create.sh | a/b/my types.yaml | a/b/my types.yaml"},
		{"lib/types.yaml", "100%.yaml", "scripts/create.sh | 100%25.yaml | 100%25.yaml"},
		{"lib/base.yaml", "base.yaml", "/base.yaml"},
		{"lib/pinned.yaml", "words.yaml", "'words.yaml#sha256="},
		{"scripts/create.sh", "lib/make.sh", "make.sh"},
		{"scripts/delete.sh", "scripts/remove.sh", "scripts/remove.sh"},
		{"profile.yaml", "lib/profile.yaml", ""},
		{entry, "main.yaml", ""},
		{entry, "lib/main.yaml", "types.yaml | 'pinned.yaml#sha256= | ../app"},
	} {
		edits, err := workspace(scattered()).Move(c.from, c.to)
		wanted := strings.FieldsFunc(strings.ReplaceAll(c.want, " | ", "|"), func(r rune) bool { return r == '|' })
		if err != nil || len(edits) != len(wanted) {
			t.Errorf("%s to %s gave %d edits and the error %v, want %s", c.from, c.to, len(edits), err, c.want)
			continue
		}
		for i, e := range edits {
			if !strings.HasPrefix(e.Text, wanted[i]) {
				t.Errorf("%s to %s wrote %s, want %s", c.from, c.to, e.Text, wanted[i])
			}
		}
	}
}

func TestMoveRefuses(t *testing.T) {
	files := scattered()
	files["broken.yaml"] = []byte("tosca_definitions_version: tosca_2_0\nimports: [ lib/base.yaml\n")
	for _, c := range [][3]string{
		{"lib/base.yaml", "lib/types.yaml", "already a file"},
		{"absent.yaml", "present.yaml", "no file"},
		{"lib/base.yaml", "base.yaml", "broken.yaml is not valid YAML"},
	} {
		if _, err := workspace(files).Move(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s to %s: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
}
