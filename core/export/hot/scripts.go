package hot

import (
	"bytes"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"

	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/heat"
	"libretto/core/source"
	"libretto/core/value"
)

const scriptGroup = "script"

// groupOf gives the hook of Heat's agent that runs an artifact, or "".
func groupOf(a *graph.Artifact) string {
	return map[string]string{"bash": scriptGroup, "python3": scriptGroup, "ansible": "ansible", "puppet": "puppet"}[languageOf(a)]
}

func languageOf(a *graph.Artifact) string {
	for _, known := range [][2]string{{"Bash", "bash"}, {"Python", "python3"}, {"Playbook", "ansible"}} {
		if a.Type != nil && (a.Type.IsNamed(known[0]) || a.Type.IsNamed("Implementation."+known[0])) {
			return known[1]
		}
	}
	return map[string]string{"": "bash", ".sh": "bash", ".bash": "bash", ".py": "python3", ".yaml": "ansible", ".yml": "ansible",
		".ansible": "ansible", ".pp": "puppet"}[strings.ToLower(path.Ext(a.File.Str()))]
}

// config writes the properties of the configuration that runs an operation.
func (s *speller) config(operation string, call *graph.Call, inputs value.Value, outputs []string) value.Value {
	switch a := call.Primary; {
	case !s.Usable(s.at, a):
		return value.Value{}
	case groupOf(a) == "":
		s.Fail(s.at, "Heat's agent runs scripts, playbooks and Puppet manifests, but not %s", a.File)
	case len(call.Dependencies) > 0:
		s.Fail(s.at, "its operation %s has dependencies, but Heat sends a machine just one file", operation)
	case export.IsDownload(a) && !a.Checksum.IsAbsent():
		s.Fail(s.at, "Heat's client would download %s without checking its checksum", a.File)
	case len(outputs) > 0 && languageOf(a) != "bash":
		s.Fail(s.at, "its operation %s has outputs, which reach Heat only from Bash", operation)
	}
	var declared, wanted []value.Value
	for name, v := range inputs.Entries() {
		kind := value.Value{}
		if v.Expected() == value.ListKind || v.Expected() == value.MapKind || groupOf(call.Primary) != scriptGroup && v.Expected() != value.StringKind {
			kind = value.String(inputTypes[v.Expected()])
		}
		declared = append(declared, export.Map("name", name, "type", export.Some(kind)))
	}
	for _, name := range outputs {
		wanted = append(wanted, export.Map("name", name))
	}
	return export.Map("group", groupOf(call.Primary), "inputs", export.Some(value.List(declared...)), "outputs", export.Some(value.List(wanted...)),
		"config", s.script(call, outputs))
}

var inputTypes = map[value.Kind]string{value.IntKind: "Number", value.FloatKind: "Number", value.BoolKind: "Boolean", value.ListKind: "Json", value.MapKind: "Json"}

// script gives the text that the agent runs. That needs a #! line, and must leave each output in a file.
func (s *speller) script(call *graph.Call, outputs []string) value.Value {
	a := call.Primary
	var content []byte
	file := s.call("get_file", value.String(a.Location))
	if !export.IsDownload(a) {
		var err error
		if content, err = a.Program.ReadArtifact(a.Location); err != nil {
			s.Fail(s.at, "%s cannot be read: %v", a.File, err)
		}
		reference := heat.Relative(s.Graph.Design.Program.Entry.Location, a.Location)
		saved := content
		if groupOf(a) == scriptGroup {
			content, _ = io.ReadAll(source.Runnable("script.sh", bytes.NewReader(content))) // memory cannot fail
		}
		if file = s.call("get_file", value.String(reference)); !heat.IsLocal(reference) || strings.Contains(reference, "!/") || !bytes.Equal(content, saved) {
			file = value.String(string(content)) // it is built in, in an archive, or not as it was saved
		}
	}
	before, after := "#!/usr/bin/env "+languageOf(a)+"\n", ""
	switch {
	case groupOf(a) != scriptGroup || len(outputs) == 0 && bytes.HasPrefix(content, []byte("#!")):
		return file
	case len(outputs) == 0:
	case call.Dialect.ExportsOutputs:
		before += "heat_outputs() {\n"
		for _, name := range outputs {
			if !regexp.MustCompile(`^[A-Za-z_]\w*$`).MatchString(name) {
				s.Fail(s.at, "output %q is not the name of a variable", name)
			}
			before += fmt.Sprintf("  printf %%s \"${%s-}\" > \"$heat_outputs_path.%[1]s\"\n", name)
		}
		before += "}\ntrap heat_outputs EXIT\n"
	default:
		before, after = before+"( :\n", splitOutputs
	}
	parts := []value.Value{value.String(strings.TrimSuffix(before, "\n")), file}
	if after != "" {
		parts = append(parts, value.String(after))
	}
	return s.call("list_join", value.List(value.String("\n"), value.List(parts...)))
}

// splitOutputs reads the map that a script of TOSCA 2.0 prints. The agent itself needs Python and its yaml.
// That reads YAML 1.1, so a scalar is passed on as it was spelt.
const splitOutputs = `) > "$heat_outputs_path" || exit
python3 - <<'END'
import json, os, yaml
path = os.environ["heat_outputs_path"]
spelt = yaml.load(open(path), yaml.BaseLoader)
for (name, text), value in zip((spelt or {}).items(), (yaml.safe_load(open(path)) or {}).values()):
    with open("%s.%s" % (path, name), "w") as file:
        file.write(text if isinstance(text, str) and value is not None else json.dumps(value, default=str))
END
`
