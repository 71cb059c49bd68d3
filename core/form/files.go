package form

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/edit"
	"libretto/core/syntax"
	"libretto/core/types"
	"libretto/core/value"
)

// Load reads a YAML or JSON file of inputs, as --inputs takes it.
func Load(service *check.Service, data []byte) (Loaded, error) {
	loaded := Loaded{Values: []Draft{}, Strays: []string{}}
	root, problem := syntax.ParseValues(data)
	if problem != nil {
		return loaded, problem
	}
	if !root.Is(syntax.Map) {
		return loaded, errors.New("the file holds no values: it must have a name and a value for each field")
	}
	for name, v := range value.FromSyntax(root).Entries() {
		switch input := service.Inputs.Get(name); {
		case input == nil || input.Fixed:
			stray := fmt.Sprintf("“%s” is not a field of this form", name)
			if near := diag.Nearest(name, service.Inputs.Names()); near != "" && input == nil {
				stray += fmt.Sprintf(" (did you mean “%s”?)", near)
			}
			loaded.Strays = append(loaded.Strays, stray)
		case v.Kind() != value.NullKind:
			loaded.Values = append(loaded.Values, DraftOfValue(name, new(InputField(service, input)), v))
		}
	}
	return loaded, nil
}

// Values reads what has been filled in, whether or not it is acceptable.
func Values(service *check.Service, answers []Draft) (map[string]value.Value, error) {
	values := map[string]value.Value{}
	for _, answer := range answers {
		input := service.Inputs.Get(answer.Key)
		if input == nil {
			continue
		}
		answer, doubt := understand(service, input, answer)
		_, v, err := read(service, input, answer)
		if doubt != nil {
			err = errors.New(doubt.Message)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", labelOfProperty(input), err)
		}
		values[input.Name] = v
	}
	return values, nil
}

// Save writes values as a file for Load and --inputs. It leaves out every secret.
func Save(service *check.Service, values map[string]value.Value, asJSON bool) []byte {
	var entries []value.Entry
	for _, input := range service.Inputs.Items() {
		entries = append(entries, entry(input.Name, public(input.Schema, values[input.Name].SecretIf(IsSecret(service, input)))))
	}
	all := value.Map(entries...)
	var out bytes.Buffer
	if asJSON || all.Len() == 0 {
		_ = json.Indent(&out, all.AppendJSON(nil), "", "  ") // it is JSON
		return append(out.Bytes(), '\n')
	}
	for name, v := range all.Entries() {
		fmt.Fprintf(&out, "%s: %s\n", edit.Inline(new(edit.String(name))), edit.Inline(new(nodeOf(v))))
	}
	return out.Bytes()
}

// public gives a value without its secrets. A value that does not have the shape of a schema with secrets goes whole.
func public(schema *types.Schema, v value.Value) value.Value {
	kind := schema.ValueKind()
	switch {
	case isSecretPart(schema) || v.IsSecret() || kind >= value.ListKind && kind != value.UnknownKind && kind != v.Kind():
		return value.Value{}
	case v.Kind() == value.ListKind:
		var items []value.Value
		for _, item := range v.Items() {
			if item = public(schema.Entry(), item); item.IsAbsent() {
				return item // a shorter list would be another value
			}
			items = append(items, item)
		}
		return value.List(items...)
	case v.Kind() == value.MapKind:
		var entries []value.Entry
		for key, item := range v.Entries() {
			if fields := schema.Fields(); fields == nil || fields.Len() == 0 || fields.Has(key) { // a misspelt key may hold a secret
				entries = append(entries, value.Entry{Key: key, Value: public(PartSchema(schema, key), item)})
			}
		}
		if shown := value.Map(entries...); shown.Len() > 0 || v.Len() == 0 {
			return shown
		}
		return value.Value{}
	}
	return v
}

func nodeOf(v value.Value) syntax.Node {
	switch v.Kind() {
	case value.ListKind:
		node := edit.List()
		for _, item := range v.Items() {
			node.Items = append(node.Items, nodeOf(item))
		}
		return node
	case value.MapKind:
		node := edit.Map()
		for key, item := range v.Entries() {
			node.Items = append(node.Items, edit.String(key), nodeOf(item))
		}
		return node
	case value.NullKind, value.BoolKind, value.IntKind, value.FloatKind:
		return syntax.Node{Kind: syntax.KindOfPlain(v.Text()), Text: v.Text()}
	}
	return edit.String(v.Text())
}
