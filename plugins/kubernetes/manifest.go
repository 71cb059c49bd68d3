package main

import (
	"bytes"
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
		keepText(&document)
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

// keepText makes strings of what JSON has only strings for, as kubectl does: keys such as 9000, and dates.
func keepText(n *yaml.Node) {
	for i, inner := range n.Content {
		isKey := n.Kind == yaml.MappingNode && i%2 == 0
		if inner.Kind == yaml.ScalarNode && (inner.Tag == "!!timestamp" || isKey && inner.Tag != "!!merge") {
			inner.Tag = "!!str"
		}
		keepText(inner)
	}
}
