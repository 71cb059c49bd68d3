package docs

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

const (
	versionKey     = "tosca_definitions_version"
	defaultContext = versionKey + ": tosca_2_0\nimports: [ profile: libretto:1.0 ]\n"
)

func (r *reader) takeYAML(b block) error {
	if err := yaml.Unmarshal([]byte(b.text), new(any)); err != nil {
		return err
	}
	if b.has("context") {
		r.context = b.text
		return nil
	}
	name, text := b.marks["file"], b.text
	var err error
	switch {
	case name != "" && b.has("in"):
		var before []byte
		if before, err = os.ReadFile(r.path(name)); err == nil {
			text, err = merge(string(before), text, b.marks["in"])
		}
	case name == "" && !b.has("data") && !strings.Contains(text, versionKey):
		text, err = r.complete(b)
	}
	if name == "" {
		name = ".example.yaml" // beside the page's files, which it may import
	}
	if err := errors.Join(err, r.write(name, text)); err != nil || b.has("data") || !strings.Contains(text, versionKey) {
		return err
	}
	if out, status := r.run(fmt.Sprintf("libretto validate --offline %q", name)); status != 0 {
		return fmt.Errorf("%s\nin this file:\n%s", out, text)
	}
	return nil
}

// complete makes a TOSCA file of a fragment, and uses up the context.
func (r *reader) complete(fragment block) (text string, err error) {
	text, r.context = r.context, ""
	if !strings.Contains(text, versionKey) {
		if text, err = merge(defaultContext, text, "."); err != nil {
			return "", err
		}
	}
	return merge(text, fragment.text, fragment.marks["in"])
}

// merge puts a fragment into a document, under the keys of a path such as "a.b".
func merge(document, fragment, path string) (string, error) {
	var whole, part yaml.Node
	err := errors.Join(yaml.Unmarshal([]byte(document), &whole), yaml.Unmarshal([]byte(fragment), &part))
	if err != nil || part.IsZero() {
		return document, err
	}
	added := part.Content[0]
	for _, key := range slices.Backward(strings.FieldsFunc(path, func(r rune) bool { return r == '.' })) {
		added = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{{Kind: yaml.ScalarNode, Value: key}, added}}
	}
	mergeNode(whole.Content[0], added)
	merged, err := yaml.Marshal(&whole)
	return string(merged), err
}

// mergeNode joins two maps key by key. Anything else is replaced.
func mergeNode(into, added *yaml.Node) {
	if into.Kind != yaml.MappingNode || added.Kind != yaml.MappingNode {
		*into = *added
		return
	}
	values := map[string]*yaml.Node{}
	for entry := range slices.Chunk(into.Content, 2) {
		values[entry[0].Value] = entry[1]
	}
	for entry := range slices.Chunk(added.Content, 2) {
		if value := values[entry[0].Value]; value != nil {
			mergeNode(value, entry[1])
		} else {
			into.Content = append(into.Content, entry...)
		}
	}
}
