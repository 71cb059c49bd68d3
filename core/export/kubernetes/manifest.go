package kubernetes

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/value"
)

// manifest gives the objects of an artifact that has YAML documents.
func manifest(j *export.Job, n *graph.Node, name value.Value) value.Value {
	var all []value.Value
	for _, f := range files(j, n, name.Str()) {
		objects, err := readManifest(f.Data)
		if all = append(all, objects...); err != nil {
			j.Fail(export.At(&n.Entity), "%s cannot be read: %v", f.From, err)
		}
	}
	return value.List(all...)
}

// readManifest reads as kubectl and Libretto's handler do. A List stands for its items.
func readManifest(data []byte) (objects []value.Value, err error) {
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, err
		}
		respell(&document)
		text, _ := yaml.Marshal(&document) // it has just been read
		switch o, err := value.Parse(string(text)); {
		case err != nil:
			return nil, err
		case strings.HasSuffix(o.Get("kind").Str(), "List") && o.Get("items").Kind() == value.ListKind:
			objects = append(objects, o.Get("items").Items()...)
		case o.Kind() > value.NullKind:
			objects = append(objects, o)
		}
	}
}

// respell writes for YAML 1.2 the values of YAML 1.1, in which the mode 0644 is octal and yes is a boolean.
func respell(n *yaml.Node) {
	for i, inner := range n.Content {
		var number int64
		switch word := strings.ToLower(inner.Value); {
		case inner.Kind != yaml.ScalarNode:
			respell(inner)
		case inner.Style != 0 || n.Kind == yaml.MappingNode && i%2 == 0:
		case inner.Tag == "!!int" && inner.Decode(&number) == nil:
			inner.Value = strconv.FormatInt(number, 10)
		case word == "y" || word == "yes" || word == "on":
			inner.Tag, inner.Value = "!!bool", "true"
		case word == "n" || word == "no" || word == "off":
			inner.Tag, inner.Value = "!!bool", "false"
		}
	}
}
