package kubernetes

import (
	"bytes"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/source"
	"libretto/core/value"
)

// ofNode makes a Function of one that needs a node and has at most one argument.
func ofNode(f func(j *export.Job, n *graph.Node, arg value.Value) value.Value) export.Function {
	return func(j *export.Job, self *graph.Entity, args []value.Value) value.Value {
		if self.Owner() == nil || self.Owner().Template == nil {
			return value.Value{}
		}
		return f(j, self.Owner(), value.List(args...).At(0))
	}
}

var functions = map[string]export.Function{
	"service_name": ofNode(func(j *export.Job, _ *graph.Node, _ value.Value) value.Value {
		return value.String(label(j.ServiceName()))
	}),
	"literal": ofNode(func(_ *export.Job, _ *graph.Node, v value.Value) value.Value { return literal(v) }),
	"secret": ofNode(func(j *export.Job, n *graph.Node, name value.Value) value.Value {
		return j.Secret(n.ID+"."+name.Str(), value.StringKind)
	}),
	"base64": ofNode(func(j *export.Job, n *graph.Node, v value.Value) value.Value {
		j.Known(export.At(&n.Entity), v)
		return value.String(value.Bytes([]byte(v.Text())).Text())
	}),
	"text": ofNode(func(_ *export.Job, _ *graph.Node, v value.Value) value.Value {
		if !v.IsKnown() {
			return value.Unknown(value.StringKind).From("to_string", v)
		}
		return value.String(v.Text())
	}),
	"service_accounts": ofNode(func(j *export.Job, n *graph.Node, requirement value.Value) value.Value {
		var subjects []value.Value
		for _, account := range export.Targets(n, requirement.Str()) {
			namespace := "default"
			for _, scope := range export.Targets(account, "namespace") {
				namespace = j.Name(scope)
			}
			subjects = append(subjects, export.Map("kind", "ServiceAccount", "name", j.Name(account), "namespace", namespace))
		}
		return value.List(subjects...)
	}),
	"json_parts": ofNode(jsonParts), "image": ofNode(image), "rendered": ofNode(rendered),
	"manifest": ofNode(manifest), "artifact_data": ofNode(artifactData), "artifact_items": ofNode(artifactItems),
}

// literal keeps Kubernetes from reading $(NAME) in a text of a container, or in each that a list or map has.
func literal(v value.Value) value.Value {
	switch all := parts(v); {
	case v.Len() > 0:
		return export.Each(v, func(_ string, item value.Value) value.Value { return literal(item) })
	case v.Kind() == value.StringKind && !v.HasSecret():
		return value.String(strings.ReplaceAll(v.Str(), "$", "$$"))
	case len(all) > 1:
		return v.From("concat", literal(value.List(all...)).Items()...)
	}
	return v
}

// jsonParts cuts a value's JSON at each secret: pieces of JSON and the secret texts come in turn.
func jsonParts(j *export.Job, n *graph.Node, whole value.Value) value.Value {
	var pieces []value.Value
	var text []byte
	var write func(v value.Value)
	write = func(v value.Value) {
		switch {
		case v.IsKnown():
			text = v.AppendJSON(text)
		case v.Kind() == value.UnknownKind:
			if v.Expected() != value.StringKind {
				j.Cannot(export.At(&n.Entity), v)
			}
			pieces, text = append(pieces, value.String(string(text)), v), nil
		default:
			brackets, count := map[value.Kind]string{value.ListKind: "[]", value.MapKind: "{}"}[v.Kind()], 0
			text = append(text, brackets[0])
			export.Each(v, func(key string, item value.Value) value.Value {
				if count++; count > 1 {
					text = append(text, ',')
				}
				if v.Kind() == value.MapKind {
					text = append(value.String(key).AppendJSON(text), ':')
				}
				write(item)
				return item
			})
			text = append(text, brackets[1])
		}
	}
	write(whole)
	return value.List(append(pieces, value.String(string(text)))...)
}

// image gives the node's metadata "image", or else the mapping's default.
func image(j *export.Job, n *graph.Node, otherwise value.Value) value.Value {
	for _, v := range []value.Value{n.Template.Decl.Meta("image"), n.Type.Meta("image"), otherwise} {
		if v.Kind() == value.StringKind {
			return v
		}
	}
	j.Fail(export.At(&n.Entity), "a container needs an image; name one in its metadata, as image: NAME")
	return value.String("")
}

// rendered gives the path or the content of the file that the node's create makes of a template.
func rendered(j *export.Job, n *graph.Node, part value.Value) value.Value {
	at, call := export.At(&n.Entity), n.Call("Standard", "create")
	if call == nil {
		j.Fail(at, "its mapping calls $rendered, but it has no operation create")
		return value.String("")
	}
	return j.Rendered(at, n.ID, call.Primary.Location, j.Hide(call.Inputs, n.ID+".create")).Get(part.Str())
}

// files gives the local files of a node's artifacts, or of the one with a name.
func files(j *export.Job, n *graph.Node, name string) (all []export.File) {
	at := export.At(&n.Entity)
	for _, a := range n.Artifacts() {
		if name != "" && a.Name != name || !j.Usable(at, a) {
			continue
		}
		if export.IsElsewhere(a.Location) {
			j.Fail(at, "its artifact %q is a download", a.Name)
			continue
		}
		j.UseArtifact(&n.Entity, a.Name)
		listed, err := j.List(a.Location)
		for i := 0; i < len(listed) && err == nil; i++ {
			listed[i].Data, err = j.Read(listed[i])
		}
		if all = append(all, listed...); err != nil {
			j.Fail(at, "its artifact %q cannot be read: %v", a.Name, err)
		}
	}
	return all
}

func fileKey(i int, f export.File) string {
	return label(export.Inside(f.From)) + "." + strconv.Itoa(i)
}

// artifactData gives the "data" or the "binaryData" of a ConfigMap with the node's artifacts.
func artifactData(j *export.Job, n *graph.Node, field value.Value) value.Value {
	const room = 1 << 20
	data, size := value.Map(), 0
	for i, f := range files(j, n, "") {
		f.Data, _ = io.ReadAll(source.Runnable(f.From, bytes.NewReader(f.Data))) // memory cannot fail
		isText := utf8.Valid(f.Data) && !bytes.Contains(f.Data, []byte{0})
		if size += len(f.Data); isText && field.Str() == "data" {
			data = data.With(fileKey(i, f), value.String(string(f.Data)))
		} else if !isText && field.Str() == "binaryData" {
			data = data.With(fileKey(i, f), value.Bytes(f.Data))
		}
	}
	if size > room {
		j.Fail(export.At(&n.Entity), "its artifacts are larger than the 1 MiB that a ConfigMap holds")
	}
	return export.Some(data)
}

// artifactItems says where the keys of that ConfigMap lie in a volume.
func artifactItems(j *export.Job, n *graph.Node, _ value.Value) value.Value {
	var items []value.Value
	for i, f := range files(j, n, "") {
		item := export.Map("key", fileKey(i, f), "path", export.Inside(f.From))
		if f.Executable {
			item = item.With("mode", value.Int(0o755))
		}
		items = append(items, item)
	}
	return export.Some(value.List(items...))
}
