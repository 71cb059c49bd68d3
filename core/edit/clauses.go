package edit

import (
	"slices"

	"libretto/core/model"
	"libretto/core/syntax"
)

// An Operand is what a Test compares with.
type Operand uint8

// The operands.
const (
	SameType Operand = iota // a value of the subject's type
	Several                 // a list of such values
	Length                  // a count of the subject's characters or entries
	Text
)

// A Test is a comparison that both a validation clause of TOSCA 2.0 and a constraint of 1.x may be able to make.
type Test struct {
	Words                string
	Operand              Operand
	function, constraint string // empty where the version lacks it
}

var tests = []Test{
	{"is", SameType, "$equal", "equal"},
	{"is at least", SameType, "$greater_or_equal", "greater_or_equal"},
	{"is at most", SameType, "$less_or_equal", "less_or_equal"},
	{"is more than", SameType, "$greater_than", "greater_than"},
	{"is less than", SameType, "$less_than", "less_than"},
	{"is one of", Several, "$valid_values", "valid_values"},
	{"is in the range", Several, "", "in_range"},
	{"has the length", Length, "$equal", "length"},
	{"has a length of at least", Length, "$greater_or_equal", "min_length"},
	{"has a length of at most", Length, "$less_or_equal", "max_length"},
	{"matches", Text, "$matches", ""},
	{"matches as a whole", Text, "", "pattern"},
	{"starts with", Text, "$has_prefix", ""},
	{"ends with", Text, "$has_suffix", ""},
}

// A Clause is one term of a Condition.
type Clause struct {
	Capability, Property string // both empty if it tests the value that is being defined
	Test                 Test
	Operand              syntax.Node
	written              *syntax.Node // so that it keeps its spelling while the others change
}

// A Condition reads and writes clauses that must all hold: a validation, or with a Start a node filter.
type Condition struct {
	In    *model.Dialect
	Start []string // the path to the node that a filter tests
}

// Tests lists the comparisons that the version has.
func (c Condition) Tests() []Test {
	return slices.DeleteFunc(slices.Clone(tests), func(t Test) bool { return c.spelling(t) == "" })
}

func (c Condition) spelling(t Test) string {
	if c.In.Dollars {
		return t.function
	}
	return t.constraint
}

func (c Condition) test(spelled string, length bool) (Test, bool) {
	i := slices.IndexFunc(tests, func(t Test) bool {
		return spelled != "" && c.spelling(t) == spelled && (!c.In.Dollars || length == (t.Operand == Length))
	})
	return tests[max(i, 0)], i >= 0
}

// single takes apart a map of one entry.
func single(n *syntax.Node) (key string, value *syntax.Node) {
	if !n.Is(syntax.Map) || n.Len() != 1 {
		return "", nil
	}
	return n.Items[0].Text, &n.Items[1]
}

// Read reports false if the condition says more than clauses can.
func (c Condition) Read(n *syntax.Node) ([]Clause, bool) {
	switch {
	case c.In.Dollars:
		terms := []syntax.Node{*n}
		if function, arguments := single(n); function == "$and" {
			terms = arguments.Items
		}
		return readEach(new(List(terms...)), c.readCall)
	case c.Start == nil:
		return readEach(n, c.readConstraint)
	}
	var all []Clause
	for key, list := range n.Entries() {
		if key.Text == "properties" {
			own, _ := readEach(list, c.readPropertyFilter)
			all = append(all, own...)
			continue
		}
		for item := range list.Elements() {
			capability, filter := single(item)
			own, _ := readEach(filter.Get("properties"), c.readPropertyFilter)
			for _, clause := range own {
				clause.Capability = capability
				all = append(all, clause)
			}
		}
	}
	return all, len(all) > 0 && Equal(n, c.Write(all))
}

func readEach(list *syntax.Node, read func(*syntax.Node) (Clause, bool)) ([]Clause, bool) {
	var all []Clause
	for item := range list.Elements() {
		clause, ok := read(item)
		if !ok {
			return nil, false
		}
		clause.written = item
		all = append(all, clause)
	}
	return all, len(all) > 0
}

func (c Condition) readConstraint(n *syntax.Node) (Clause, bool) {
	operator, operand := single(n)
	test, ok := c.test(operator, false)
	if !ok {
		return Clause{}, false
	}
	return Clause{Test: test, Operand: *operand}, true
}

func (c Condition) readPropertyFilter(n *syntax.Node) (Clause, bool) {
	property, demand := single(n)
	if demand.IsScalar() {
		return Clause{Property: property, Test: tests[0], Operand: *demand}, true
	}
	if demand.Is(syntax.Seq) && demand.Len() == 1 {
		demand = &demand.Items[0]
	}
	clause, ok := c.readConstraint(demand)
	clause.Property = property
	return clause, ok
}

func (c Condition) readCall(n *syntax.Node) (Clause, bool) {
	function, arguments := single(n)
	if !arguments.Is(syntax.Seq) || arguments.Len() != 2 {
		return Clause{}, false
	}
	subject, length := &arguments.Items[0], false
	if name, inner := single(subject); name == "$length" && inner.Is(syntax.Seq) && inner.Len() == 1 {
		subject, length = &inner.Items[0], true
	}
	test, ok := c.test(function, length)
	clause := Clause{Test: test, Operand: arguments.Items[1]}
	name, path := single(subject)
	if c.Start == nil {
		return clause, ok && (subject.Text == "$value" || name == "$value" && path.Len() == 0 && !path.IsScalar())
	}
	if rest := path.Len() - len(c.Start); rest > 0 {
		clause.Property = path.Items[len(path.Items)-1].Text
		if rest == 3 {
			clause.Capability = path.Items[len(path.Items)-2].Text
		}
	}
	return clause, ok && Equal(subject, new(c.subject(clause)))
}

func (c Condition) subject(clause Clause) syntax.Node {
	if c.Start == nil {
		return String("$value")
	}
	return Read(c.In, "get_property", c.Start, clause.Capability, clause.Property)
}

// Write gives nil for no clauses.
func (c Condition) Write(clauses []Clause) *syntax.Node {
	var terms, capabilities []syntax.Node
	for _, clause := range clauses {
		if c.In.Dollars || clause.Capability == "" {
			terms = append(terms, c.term(clause))
			continue
		}
		i := slices.IndexFunc(capabilities, func(n syntax.Node) bool { return n.Items[0].Text == clause.Capability })
		if i < 0 {
			i, capabilities = len(capabilities), append(capabilities, Map(String(clause.Capability), Map(String("properties"), List())))
		}
		list := At(&capabilities[i], Path{clause.Capability, "properties"})
		list.Items = append(list.Items, c.term(clause))
	}
	switch {
	case len(clauses) == 0:
		return nil
	case c.In.Dollars && len(terms) == 1:
		return &terms[0]
	case c.In.Dollars:
		return new(Map(String("$and"), List(terms...)))
	case c.Start == nil:
		return new(List(terms...))
	}
	filter := Map()
	if terms != nil {
		filter = With(filter, Path{"properties"}, List(terms...))
	}
	if capabilities != nil {
		filter = With(filter, Path{"capabilities"}, List(capabilities...))
	}
	return &filter
}

func (c Condition) term(clause Clause) syntax.Node {
	operator := String(c.spelling(clause.Test))
	switch {
	case clause.written != nil:
		return *clause.written
	case c.In.Dollars:
		subject := c.subject(clause)
		if clause.Test.Operand == Length {
			subject = Call(c.In, "length", List(subject))
		}
		return Map(operator, OneLine(List(subject, clause.Operand)))
	case c.Start == nil:
		return Map(operator, clause.Operand)
	}
	return Map(String(clause.Property), OneLine(Map(operator, clause.Operand)))
}

// Adopt gives the clauses of another file's condition that this version can write.
func (c Condition) Adopt(clauses []Clause) []Clause {
	var kept []Clause
	for _, clause := range clauses {
		if clause.written = nil; c.spelling(clause.Test) != "" {
			kept = append(kept, clause)
		}
	}
	return kept
}
