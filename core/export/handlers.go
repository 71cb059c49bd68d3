package export

import (
	"libretto/core/plan"
	"libretto/core/value"
)

// Handlers lends an export what Libretto's plugins know, so that it follows their rules.
type Handlers interface {
	// Of names the plugin that would carry out a call, or says why none would.
	Of(call *plan.Call) (string, error)
	// Place gives the path in the workspace, without an extension, of what a node makes with some inputs.
	Place(node string, inputs value.Value) (string, error)
	// Render gives the file that a template makes of some inputs.
	Render(node, location string, inputs value.Value) (File, error)
}

// verbatim is the template that writes its input "content" as it is.
const verbatim = "builtin:libretto/file.txt.tmpl"

// Rendered gives the path and the content of the file that a template makes, as a map.
func (j *Job) Rendered(at Place, node, location string, inputs value.Value) value.Value {
	var content value.Value
	if location == verbatim {
		content, inputs = inputs.Get("content"), inputs.With("content", value.String(""))
	}
	if !j.Known(at, inputs) {
		return Map("path", "", "content", "")
	}
	file, err := j.Handlers.Render(node, location, inputs)
	if err != nil {
		j.Fail(at, "%v", err)
	}
	if content.IsAbsent() {
		content = value.String(string(file.Data))
	}
	return Map("path", file.Path, "content", content)
}
