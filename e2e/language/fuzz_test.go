package language

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"libretto/core/explore"
	"libretto/core/graph"
	"libretto/core/load"
	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/core/upgrade"
)

// exercise runs all of the core on a project. It passes if nothing panics or hangs.
func exercise(files load.Memory, entry string) {
	design := designOf(files, entry)
	outline, diags := graph.Validate(design)
	diags.Reports()
	for _, n := range outline.Nodes {
		n.Explain()
	}
	g, diags := graph.Resolve(design, graph.Options{Inputs: explore.Sample(design)})
	if show(diags); !diags.HasErrors() && len(g.Nodes) < 1000 {
		g.Report()
		for _, n := range g.Nodes {
			n.Explain()
		}
	}
	if design.Program.Normative != nil && !design.Diagnostics.HasErrors() {
		upgrade.Upgrade(files, load.Options{Entry: entry}).Diagnostics.Reports()
	}
}

func FuzzCheck(f *testing.F) {
	all := projects(f)
	for project, files := range all {
		for _, entry := range mainFiles(files) {
			f.Add(project, files[entry])
		}
	}
	f.Fuzz(func(_ *testing.T, project string, data []byte) {
		files := load.Memory{"main.yaml": append([]byte{}, data...)}
		maps.Copy(files, all[project])
		exercise(files, "main.yaml")
	})
}

func partsOf(n *syntax.Node, parts []source.Span) []source.Span {
	if n.Style != syntax.Block {
		parts = append(parts, n.Span)
	}
	for i := 0; i < len(n.Items) && !n.Alias; i++ {
		parts = partsOf(&n.Items[i], parts)
	}
	return parts
}

// Changing bytes mostly breaks the YAML. Swapping whole values gets past the parser.
func TestSwappedValuesNeverPanic(t *testing.T) {
	all := projects(t)
	odd := []string{"", "[]", "{}", "0", "-1", "ALL", "SELF", "SOURCE", "HOST", "$value", "$node_index", "UNBOUNDED", "[ SELF ]", "{ $get_property: [ SELF, x ] }", "[", "*x"}
	rapid.Check(t, func(t *rapid.T) {
		files := maps.Clone(all[rapid.SampledFrom(slices.Sorted(maps.Keys(all))).Draw(t, "project")])
		entry := rapid.SampledFrom(mainFiles(files)).Draw(t, "entry")
		read := slices.Sorted(maps.Keys(designOf(files, entry).Program.Files))
		for range rapid.IntRange(1, 3).Draw(t, "changes") {
			name := rapid.SampledFrom(append(read, entry, entry)).Draw(t, "file")
			file := source.NewFile(name, files[name])
			root, _ := syntax.Parse(file)
			part := rapid.SampledFrom(append(partsOf(root, nil), root.Span))
			text := rapid.SampledFrom(odd).Draw(t, "text")
			if rapid.IntRange(0, 2).Draw(t, "swap") > 0 {
				text = part.Draw(t, "from").Text()
			}
			files[name] = []byte(source.Apply(file.Text, []source.Edit{{Span: part.Draw(t, "to"), Text: strings.TrimSpace(text)}}))
			t.Log(string(files[name]))
		}
		exercise(files, entry)
	})
}
