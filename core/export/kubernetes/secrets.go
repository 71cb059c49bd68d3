package kubernetes

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"libretto/core/export"
	"libretto/core/value"
)

// A secret is a key of a Secret, which the manifests leave out. A pod that needs it waits until its user has added it.

// variable gives the Secret of a namespace that has a variable as a key.
func (w *writer) variable(at export.Place, namespace value.Value, v *export.Variable) *object {
	secret := w.add(at, core("Secret", label(w.ServiceName())+"-secrets", namespace), true)
	w.need(secret, w.keys.Of(v.Name))
	return secret
}

func (w *writer) need(secret *object, key string) {
	if w.needs[secret] == nil {
		w.needs[secret] = map[string]bool{}
	}
	w.needs[secret][key] = true
}

// askFor tells the user which keys to add to a Secret, and gives the comment that says so.
func (w *writer) askFor(secret *object) string {
	var keys []value.Entry
	for _, key := range slices.Sorted(maps.Keys(w.needs[secret])) {
		keys = append(keys, value.Entry{Key: key, Value: value.String("VALUE")})
	}
	request := fmt.Sprintf("add the secret values to the Secret %s, as with kubectl patch and the patch %s", nameOf(secret.Value), export.Map("stringData", value.Map(keys...)).Text())
	w.Note(secret.at, "%s", request)
	return "After applying this, " + request
}

func secretVariable(v value.Value) *export.Variable {
	if variable, _ := export.SourceOf(v).(*export.Variable); variable != nil && variable.Secret {
		return variable
	}
	return nil
}

// withoutSecrets gives an object in which Secrets lack their secret keys, and containers read theirs from Secrets.
func (w *writer) withoutSecrets(o *object) value.Value {
	v := o.Value
	if v.Get("kind").Str() == "Secret" && v.Get("apiVersion").Str() == "v1" {
		for _, field := range []string{"data", "stringData"} {
			for key, item := range o.Get(field).Entries() {
				if secretVariable(item) != nil {
					w.need(o, key)
					v = v.With(field, export.Some(v.Get(field).With(key, value.Value{})))
				}
			}
		}
		return v
	}
	var visit func(key string, v value.Value) value.Value
	visit = func(key string, v value.Value) value.Value {
		switch {
		case v.IsKnown() || v.Len() == 0:
			return v
		case key == "containers" || key == "initContainers":
			return export.Each(v, func(_ string, c value.Value) value.Value { return (&container{writer: w, owner: o}).rewrite(c) })
		}
		return export.Each(v, visit)
	}
	return visit("", v)
}

// A container gets each secret as an environment variable, which Kubernetes puts where $(NAME) stands.
type container struct {
	*writer
	owner *object
	env   []value.Value // the variables that it needs beyond its own
}

func (c *container) reference(v *export.Variable) value.Value {
	secret := c.variable(c.owner.at, namespaceOf(c.owner.Value), v)
	return export.Map("secretKeyRef", export.Map("name", nameOf(secret.Value), "key", c.keys.Of(v.Name)))
}

func (c *container) rewrite(v value.Value) value.Value {
	if v.Kind() != value.MapKind {
		return v
	}
	for _, field := range []string{"command", "args"} {
		if v.Get(field).Kind() == value.ListKind {
			v = v.With(field, export.Each(v.Get(field), func(_ string, word value.Value) value.Value { return c.expand(word) }))
		}
	}
	if v.Get("env").Kind() == value.UnknownKind {
		return v
	}
	var own []value.Value
	for _, entry := range v.Get("env").Items() {
		if variable := secretVariable(entry.Get("value")); variable != nil {
			entry = entry.With("value", value.Value{}).With("valueFrom", c.reference(variable))
		} else if entry.Kind() == value.MapKind {
			entry = entry.With("value", c.expand(entry.Get("value")))
		}
		own = append(own, entry)
	}
	return v.With("env", export.Some(value.List(append(c.env, own...)...)))
}

// expand gives the text of a value that is joined of text and secrets, and any other value as it is.
func (c *container) expand(v value.Value) value.Value {
	if v.Kind() != value.UnknownKind {
		return v
	}
	text := ""
	for _, part := range parts(v) {
		variable := secretVariable(part)
		if part.IsKnown() {
			text += part.Text()
			continue
		} else if variable == nil {
			return v
		}
		name := "SECRET_" + c.keys.Of(variable.Name)
		if !slices.ContainsFunc(c.env, func(entry value.Value) bool { return entry.Get("name").Str() == name }) {
			c.env = append(c.env, export.Map("name", name, "valueFrom", c.reference(variable)))
		}
		if dollars := len(text) - len(strings.TrimRight(text, "$")); dollars%2 == 1 { // it would escape the reference
			text += "$"
		}
		text += "$(" + name + ")"
	}
	return value.String(text)
}

// parts gives the values that a text is joined of.
func parts(v value.Value) (all []value.Value) {
	switch term := v.Term(); {
	case term != nil && (term.Func == "concat" && v.Expected() == value.StringKind || term.Func == "to_string"):
		for _, arg := range term.Args {
			all = append(all, parts(arg)...)
		}
	case term != nil && term.Func == "join" && term.Args[0].Kind() == value.ListKind:
		for i, item := range term.Args[0].Items() {
			if i > 0 {
				all = append(all, term.Args[1:]...)
			}
			all = append(all, parts(item)...)
		}
	default:
		return []value.Value{v}
	}
	return all
}
