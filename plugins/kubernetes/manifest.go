package main

import (
	"bytes"
	"encoding/base64"
	"errors"
	"io"
	"strings"

	"gopkg.in/yaml.v3"
)

// readManifest gives the objects of some YAML documents. A List, as kubectl prints, stands for its items.
func readManifest(text []byte) (objects []object, err error) {
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, err
		}
		readAsKubectl(&document)
		var fields map[string]any
		if err := document.Decode(&fields); err != nil {
			return nil, err
		}
		if o := object(fields); strings.HasSuffix(o.text("kind"), "List") && o["items"] != nil {
			objects = append(objects, o.list("items")...)
		} else if o != nil {
			objects = append(objects, o)
		}
	}
}

// oldBooleans are those of YAML 1.1, which kubectl reads.
var oldBooleans = map[string]string{"y": "true", "yes": "true", "on": "true", "n": "false", "no": "false", "off": "false"}

// readAsKubectl makes strings of what JSON has only strings for, keys such as 9000 and dates, and booleans of words such as yes.
func readAsKubectl(n *yaml.Node) {
	for i, inner := range n.Content {
		isKey := n.Kind == yaml.MappingNode && i%2 == 0
		if inner.Kind == yaml.ScalarNode && (inner.Tag == "!!timestamp" || isKey && inner.Tag != "!!merge") {
			inner.Tag = "!!str"
		} else if word := oldBooleans[strings.ToLower(inner.Value)]; word != "" && inner.Kind == yaml.ScalarNode && inner.Style == 0 {
			inner.Tag, inner.Value = "!!bool", word
		}
		readAsKubectl(inner)
	}
}

// encodeSecret moves a Secret's stringData to its data. The server does that too, but then nobody
// owns those fields, and one that is taken out of the manifest would stay in the cluster.
func (o object) encodeSecret() {
	if o.kind() != "Secret" {
		return
	}
	for key, v := range o.part("stringData") {
		text, isText := v.(string)
		if !isText {
			continue // for the server to refuse
		}
		if o["data"] == nil {
			o["data"] = map[string]any{}
		}
		if data := o.part("data"); data != nil {
			data[key] = base64.StdEncoding.EncodeToString([]byte(text))
			delete(o.part("stringData"), key)
		}
	}
}
