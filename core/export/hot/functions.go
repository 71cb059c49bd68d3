package hot

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/heat"
	"libretto/core/value"
)

// A use is a call of one of the functions that mappings have. docs/heat.md describes them.
type use struct {
	*export.Job
	self *graph.Entity
	args []value.Value
}

var functions = func() map[string]export.Function {
	all := map[string]export.Function{}
	for name, f := range map[string]func(use) value.Value{
		"id": use.id, "attr": use.attr, "target_id": use.targetID, "target_ids": use.targetIDs, "source_id": use.sourceID, "source_ids": use.sourceIDs,
		"policy_id": use.policyID, "parameter": use.parameter, "hot": use.hot,
		"optional": use.optional, "when": use.when, "first": use.first, "each": use.each, "size": use.size, "smallest": use.smallest, "words": use.words,
		"from_yaml": use.fromYAML, "noted": use.noted,
	} {
		all[name] = func(j *export.Job, self *graph.Entity, args []value.Value) value.Value { return f(use{j, self, args}) }
	}
	return all
}()

func (u use) arg(i int) value.Value { return value.List(u.args...).At(i) }

func (u use) isKnown(v value.Value) bool { return u.Known(export.At(u.self), v) }

func idOf(e *graph.Entity) value.Value {
	return later(value.StringKind, reference{entity: e, key: mainKey})
}

func (u use) id() value.Value {
	return later(value.StringKind, reference{entity: u.self, key: cmp.Or(u.arg(0).Str(), mainKey)})
}

func (u use) attr() value.Value {
	return later(value.UnknownKind, reference{entity: u.self, key: u.arg(0).Str(), path: append([]value.Value{}, u.args[min(1, len(u.args)):]...)})
}

func (u use) targetID() value.Value { return u.targetIDs().At(0) }

// targetIDs gives the targets of a node's requirement, or the target of a relationship.
func (u use) targetIDs() value.Value {
	var ids []value.Value
	if n := u.self.Owner(); n != nil {
		for _, r := range n.Relationships {
			if &r.Entity == u.self || r.Requirement == u.arg(0).Str() {
				ids = append(ids, idOf(&r.Target.Entity))
			}
		}
	}
	return export.Some(value.List(ids...))
}

func (u use) sourceID() value.Value {
	if u.self.Owner() == nil {
		return value.Value{}
	}
	return idOf(&u.self.Owner().Entity)
}

// sourceIDs gives the nodes that lead to a capability, in the order of one of their properties.
func (u use) sourceIDs() value.Value {
	var sources []*graph.Node
	if n := u.self.Owner(); n != nil && n.Capability(u.arg(0).Str()) != nil {
		for _, r := range n.Capability(u.arg(0).Str()).Incoming() {
			sources = append(sources, r.Source)
		}
	}
	rank := map[*graph.Node]float64{}
	for _, n := range sources {
		u.Use(&n.Entity, u.arg(1).Str())
		if order := n.Properties().Get(u.arg(1).Str()); u.isKnown(order) {
			rank[n] = order.Float()
		}
	}
	slices.SortStableFunc(sources, func(a, b *graph.Node) int { return cmp.Compare(rank[a], rank[b]) })
	var ids []value.Value
	for _, n := range sources {
		ids = append(ids, idOf(&n.Entity))
	}
	return export.Some(value.List(ids...))
}

// policyID gives the one policy, of some types, that has this node as a target and is not left out.
func (u use) policyID() (id value.Value) {
	for _, policy := range u.Graph.Policies {
		isWanted := slices.ContainsFunc(u.args, func(name value.Value) bool { return policy.Type.IsNamed(name.Str()) })
		if !isWanted || !slices.Contains(policy.Members, u.self.Owner()) {
			continue
		}
		if mapping, _ := u.Mapping(&policy.Entity); mapping.Len() == 0 {
			continue
		}
		if !id.IsAbsent() {
			u.Fail(export.At(u.self), "it can follow only one policy of placement, and %q is a second", policy.ID)
		}
		id = idOf(&policy.Entity)
	}
	return id
}

func (u use) parameter() value.Value {
	if u.isKnown(u.arg(1)); u.arg(1).Get("type").IsAbsent() {
		u.Fail(export.At(u.self), "in its mapping, $parameter takes a name and a definition with a type")
	}
	owner := u.self.ID
	if n := u.self.Owner(); n != nil && n.Index >= 0 {
		owner = n.Template.Name
	}
	return later(value.UnknownKind, question{export.Identifier(owner + " " + u.arg(0).Str()), u.arg(1)})
}

func (u use) hot() value.Value {
	if heat.Since(u.arg(0).Str()) == "" || len(u.args) != 2 {
		u.Fail(export.At(u.self), "in its mapping, $hot takes the name of a function of HOT and its argument")
		return value.Value{}
	}
	return later(value.UnknownKind, hotCall{u.arg(0).Str(), u.arg(1)})
}

// optional reads a property that a type may lack, and a path into it that may lead nowhere.
func (u use) optional() value.Value {
	e, path := u.self, u.args
	if n := e.Owner(); u.arg(0).Str() == "CAPABILITY" && len(path) > 1 && n != nil {
		if n.Capability(u.arg(1).Str()) == nil {
			return value.Value{}
		}
		e, path = &n.Capability(u.arg(1).Str()).Entity, path[2:]
	}
	v, words := u.Properties(e), make([]string, len(path))
	for i, step := range path {
		words[i] = step.Text()
		switch {
		case v.Kind() == value.UnknownKind:
			v = value.Unknown(nil).From(value.Part, v, step)
		case step.Kind() == value.IntKind:
			v = v.At(int(step.Int()))
		default:
			v = v.Get(step.Str())
		}
	}
	u.Use(e, words...)
	return v
}

// isSet reports whether there is a value, and it is not false.
func isSet(j *export.Job, at export.Place, v value.Value) bool {
	if v.Expected() == value.BoolKind {
		return j.Known(at, v) && v.Bool()
	}
	return v.Kind() > value.NullKind
}

func (u use) when() value.Value {
	if isSet(u.Job, export.At(u.self), u.arg(0)) {
		return u.arg(1)
	}
	return u.arg(2)
}

func (u use) first() value.Value {
	return u.arg(slices.IndexFunc(u.args, func(v value.Value) bool { return !v.IsAbsent() }))
}

func (u use) each() value.Value {
	if list := u.arg(1); list.Kind() == value.ListKind {
		return export.Each(list, func(_ string, item value.Value) value.Value { return export.Map(u.arg(0).Str(), item) })
	}
	u.isKnown(u.arg(1))
	return value.Value{}
}

// size gives an amount as a whole number of a unit, rounded up.
func (u use) size() value.Value {
	amount := u.arg(0)
	if amount.IsAbsent() || !u.isKnown(amount) {
		return value.Value{}
	}
	if amount.Kind() == value.ScalarKind {
		if unit, found := amount.Units().Multiplier(u.arg(1).Str()); found {
			return value.Int(int64(math.Ceil(amount.Float() / unit)))
		}
	}
	u.Fail(export.At(u.self), "%s cannot be given in %s", amount, u.arg(1))
	return value.Value{}
}

// smallest gives the first key of a table whose numbers are all at least those that are needed.
func (u use) smallest() value.Value {
	if needs := u.arg(1); u.isKnown(needs) {
		for name, offer := range u.arg(0).Entries() {
			if !slices.ContainsFunc(entries(needs), func(need value.Entry) bool { return offer.Get(need.Key).Float() < need.Value.Float() }) {
				return value.String(name)
			}
		}
	}
	return value.Value{}
}

// words writes a sentence, then the entries of a map that have a value.
func (u use) words() value.Value {
	var given []string
	for key, item := range u.arg(1).Entries() {
		if u.isKnown(item) {
			given = append(given, key+" "+item.Text())
		}
	}
	return value.String(strings.TrimSuffix(u.arg(0).Text()+": "+strings.Join(given, ", "), ": ") + ".")
}

func (u use) fromYAML() value.Value {
	if u.arg(0).IsAbsent() || !u.isKnown(u.arg(0)) {
		return value.Value{}
	}
	v, err := value.Parse(u.arg(0).Str())
	if err != nil {
		u.Fail(export.At(u.self), "%s is not YAML", u.arg(0))
	}
	return v
}

// noted gives a value, with a warning if there is one.
func (u use) noted() value.Value {
	if !u.arg(1).IsAbsent() {
		u.Note(export.At(u.self), "%s", u.arg(1).Text())
	}
	return u.arg(0)
}
