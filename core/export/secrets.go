package export

import "libretto/core/value"

// Hide puts a variable in the place of each secret in a value, and names it after where it stood.
// It is for what a format reads of the graph itself, such as the inputs of an operation.
func (j *Job) Hide(v value.Value, where string) value.Value {
	switch {
	case !v.HasSecret():
		return v
	case v.IsSecret() && (v.IsKnown() || v.Kind() == value.UnknownKind && !j.keepsSecret(v, where)):
		return j.Secret(where, v.Expected())
	case v.Kind() == value.UnknownKind:
		return j.hideArguments(v, where)
	}
	return Each(v, func(key string, item value.Value) value.Value { return j.Hide(item, where+"."+key) })
}

// Secret gives the variable for the secret at some place of the design.
func (j *Job) Secret(where string, kind value.Kind) value.Value {
	if j.secrets[where] == nil {
		j.secrets[where] = &Variable{Name: j.names.Of(where + " "), Description: "The secret " + where + ".", Secret: true, kind: kind}
		j.variables = append(j.variables, j.secrets[where])
	}
	return j.secrets[where].value()
}

// keepsSecret reports whether an unknown secret can stay the expression that it is. It cannot if
// nothing that comes later is secret, as the secret then lies in the text of the design.
func (j *Job) keepsSecret(v value.Value, where string) (keeps bool) {
	if j.opaque[where] {
		return false
	}
	var plain []*Variable
	for part := range Sources(v) {
		if variable, _ := SourceOf(part).(*Variable); variable != nil && !variable.Secret {
			plain = append(plain, variable)
		} else {
			keeps = true
		}
	}
	if keeps {
		return true
	}
	for _, variable := range plain { // its default would give the secret away
		j.secret[variable.Name], j.again = true, true
	}
	j.opaque[where] = SourceOf(v) == nil
	return !j.opaque[where]
}

func (j *Job) hideArguments(v value.Value, where string) value.Value {
	term := v.Term()
	if term == nil || term.Func == "" {
		return v
	}
	if j.hidden[term] == nil {
		hidden := &value.Term{Func: term.Func, Args: j.Hide(value.List(term.Args...), where).Items()}
		j.hidden[term], j.hidden[hidden] = hidden, hidden
	}
	return v.As(j.hidden[term])
}
