package heat

import (
	"maps"

	"libretto/core/diag"
	"libretto/core/syntax"
	"libretto/core/value"
)

// A condition becomes an input with a fixed value, so that TOSCA's own functions compute and read it.

func (im *importer) declareConditions() {
	section := im.section("conditions")
	taken := map[string]bool{}
	for name := range section.Entries() {
		taken[name.Text] = true
	}
	for name := range section.Entries() {
		input := name.Text
		if im.parameters[input] != nil {
			input = Unused(input+"_holds", func(name string) bool { return im.parameters[name] != nil || taken[name] })
		}
		im.conditions[name.Text], taken[input] = input, true
	}
}

func (im *importer) conditionInputs() (inputs fields) {
	for name, n := range im.root.Get("conditions").Entries() {
		var input fields
		input.put("type", value.String("boolean"))
		input.put("value", (&converter{importer: im}).condition(n))
		input.put("metadata", one(ConditionKey, value.String(name.Text)))
		inputs.put(im.conditions[name.Text], input.value())
	}
	return inputs
}

// condition converts the name of a condition, or its definition.
func (c *converter) condition(n *syntax.Node) value.Value {
	if n.Kind == syntax.String {
		if c.conditions[n.Text] == "" {
			c.diags.Add(diag.UnknownName, n.Span, "there is no condition %q", n.Text).Suggest(n.Text, maps.Keys(c.conditions))
		}
		return one("$get_input", word(c.conditions[n.Text]))
	}
	if n.Kind == syntax.Map && n.Len() == 1 {
		name, args := n.Items[0].Text, &n.Items[1]
		var operands []value.Value
		switch {
		case name == "not":
			return call(name, c.condition(args))
		case (name == "and" || name == "or") && args.Kind == syntax.Seq && args.Len() > 1:
			for item := range args.Elements() {
				operands = append(operands, c.condition(item))
			}
			return call(name, operands...)
		case name == "equals" && args.Kind == syntax.Seq && args.Len() == 2:
			left, right := c.convert(&args.Items[0], nil), c.convert(&args.Items[1], nil)
			if kind := c.kindOf(&args.Items[0]); kind != c.kindOf(&args.Items[1]) || kind == value.NullKind || kind > value.StringKind {
				right = call(Untyped, right) // TOSCA refuses to compare what Heat finds unequal
			}
			return call("equal", left, right)
		case name == "get_param" || name == "yaql" || name == "contains":
			return c.convert(n, boolean)
		}
	}
	if n.Kind != syntax.Bool {
		c.diags.Add(diag.WrongShape, n.Span, "a condition is true, false, the name of another, or a call of equals, not, and, or, get_param, contains or yaql")
	}
	return value.FromSyntax(n)
}
