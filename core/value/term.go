package value

// A Term says how an unknown value will be computed, so that another platform can do it.
type Term struct {
	// Func is a function of TOSCA without its $, or Part. It is "" for a term that only has a Source.
	Func string
	Args []Value
	// Source is where the value comes from, in the words of whoever made the term.
	Source any
}

// Part is the Func that takes from its first argument the entry that its second names.
const Part = "[]"

// A termed is the Type of an unknown value that has a Term.
type termed struct {
	Type
	term *Term
}

// As gives an unknown value with a term. Any other value, or a nil term, changes nothing.
func (v Value) As(term *Term) Value {
	if v.kind == UnknownKind && term != nil {
		v.extra = &termed{v.Type(), term}
	}
	return v
}

// From notes of an unknown value that a function computes it from some arguments.
func (v Value) From(function string, args ...Value) Value {
	if v.kind != UnknownKind {
		return v
	}
	return v.As(&Term{Func: function, Args: args})
}

// Term gives the term of an unknown value, or nil.
func (v Value) Term() *Term {
	if t, ok := v.extra.(*termed); ok {
		return t.term
	}
	return nil
}
