package eval

import (
	"iter"
	"slices"

	"libretto/core/diag"
	"libretto/core/model"
	"libretto/core/source"
	"libretto/core/types"
	"libretto/core/value"
)

// An End is where a path arrives. Its Entity is nil where that cannot be known, or after a mistake.
type End struct {
	Entity Entity
	Rest   []*model.Expr // the name of a member, and the steps into its value
}

// A Walk is the result of following a TOSCA Path (§10.3).
type Walk struct {
	Ends   []End // none if the path leads through something that is not there
	All    bool  // it has ALL, so it gives a list
	Open   bool  // one End stands for a number of them that is not known yet
	Secret bool  // an index on it is secret

	env    *Env
	call   *model.Expr
	member Member
	steps  int      // taken for ALL
	route  []string // the steps that a 1.x path leaves unsaid
}

// maxSteps bounds a path, which may multiply its ends with each ALL.
const maxSteps = 1_000_000

// Follow walks the path with which a call's arguments start, up to the name of a member.
func (env *Env) Follow(call *model.Expr, member Member) Walk {
	w := Walk{env: env, call: call, member: member}
	first, rest := call.Args[0], call.Args[1:]
	switch word := first.Word(); {
	case word == "SELF" || word == "SOURCE" || word == "TARGET" || word == "HOST" && call.Legacy:
		w.fromSelf(first, rest)
	case word == "":
		if v := env.Eval(first); v.IsKnown() {
			env.fail(diag.InvalidCall, first, "the path of %s must start with SELF or the name of a template", call.Spelled)
		}
		w.lost()
	case env.Scope == nil:
		w.lost()
	default:
		if _, _, found := env.Scope.Template(word, 0); !found {
			names := diag.Both(env.Scope.TemplateNames(), slices.Values([]string{"SELF"}))
			env.Diags.Add(diag.UnknownName, first.Span(), "there is no template %q", word).Suggest(word, names)
			w.lost()
			break
		}
		w.indexed(first, rest, func(i int) (Entity, int) {
			e, count, _ := env.Scope.Template(word, i)
			return e, count
		})
	}
	return w
}

func (w *Walk) lost() { w.Ends = append(w.Ends, End{}) }

func (w *Walk) fromSelf(first *model.Expr, rest []*model.Expr) {
	self, word := w.env.Self, first.Word()
	switch {
	case self == nil:
		w.env.fail(diag.InvalidCall, first, "%s means nothing here; name a template", word)
		w.lost()
	case word == "HOST":
		w.fromHost(self, rest)
	case word != "SELF":
		if !w.call.Legacy {
			w.env.Diags.Add(diag.ForeignSyntax, first.Span(), "in TOSCA 2.0 this path starts with SELF, %s", word).OfferText("SELF, " + word)
		}
		w.from(self, w.call.Args)
	case w.env.Sibling != nil && !w.has(self, rest[0]) && w.has(w.env.Sibling, rest[0]):
		w.from(w.env.Sibling, rest)
	default:
		w.from(self, rest)
	}
}

var stepsFromRelationship = map[string]Step{"CAPABILITY": ToCapability, "SOURCE": ToSource, "TARGET": ToTarget}

// from goes on from an entity. args is never empty, as it ends with the name of a member.
func (w *Walk) from(e Entity, args []*model.Expr) {
	if e == nil {
		return
	}
	o, word := e.Outline(), args[0].Word()
	unsure := o.Kind == model.DataKind // SELF in a definition that any entity may use
	switch {
	case len(args) == 1 || !slices.Contains([]string{"CAPABILITY", "RELATIONSHIP", "SOURCE", "TARGET"}, word):
		w.arrive(e, args)
	case unsure:
		w.lost()
	case o.Kind == model.RelationshipKind && word != "RELATIONSHIP":
		next, _ := e.Related(stepsFromRelationship[word], "", 0)
		w.via(word)
		w.from(next, args[1:])
	case o.Kind == model.CapabilityKind && word == "RELATIONSHIP":
		w.indexed(args[0], args[1:], func(i int) (Entity, int) { return e.Related(ToRelationship, "", i) })
	case o.Kind != model.NodeKind || word == "SOURCE" || word == "TARGET":
		w.env.fail(diag.InvalidCall, args[0], "a path cannot go to %s from %s", word, o)
		w.lost()
	case len(args) < 3 || args[1].Word() == "":
		w.env.fail(diag.InvalidCall, args[0], "from a node, %s is followed by a name, and then by what to read there", word)
		w.lost()
	case word == "CAPABILITY":
		w.toCapability(e, args[1], args[2:])
	case o.Type == nil || o.Type.Requirements.Has(args[1].Word()):
		w.env.lookUp(Lookup{Word: args[1], In: o.Type, Requirements: true})
		w.indexed(args[1], args[2:], func(i int) (Entity, int) { return e.Related(ToRelationship, args[1].Word(), i) })
	default:
		w.env.lookUp(Lookup{Word: args[1], In: o.Type, Requirements: true})
		w.missing(o, "requirement", args[1], o.Type.Requirements.Names(), func(t *types.Type) bool { return t.Requirements.Has(args[1].Word()) })
	}
}

func (w *Walk) toCapability(node Entity, name *model.Expr, rest []*model.Expr) {
	o, word := node.Outline(), name.Word()
	w.env.lookUp(Lookup{Word: name, In: o.Type, Capabilities: true})
	if o.Type != nil {
		if word = capabilityName(o.Type, word, w.call.Legacy); word == "" {
			w.missing(o, "capability", name, o.Type.Capabilities.Names(), func(t *types.Type) bool { return capabilityName(t, name.Word(), w.call.Legacy) != "" })
			return
		}
	}
	capability, _ := node.Related(ToCapability, word, 0)
	w.via("CAPABILITY", word)
	w.from(capability, rest)
}

// capabilityName gives the name of a node type's capability. In 1.x its type may stand for it.
func capabilityName(t *types.Type, word string, legacy bool) string {
	if t.Capabilities.Has(word) {
		return word
	}
	for _, c := range t.Capabilities.Items() {
		if legacy && c.Type.IsNamed(word) {
			return c.Name
		}
	}
	return ""
}

// indexed goes on from one or all of several entities, as the optional index at the start of args says.
func (w *Walk) indexed(what *model.Expr, args []*model.Expr, at func(int) (Entity, int)) {
	index := value.Int(0)
	if len(args) > 1 && args[0].Word() == "ALL" {
		first, count := at(0)
		w.All, w.Open = true, w.Open || count == Open
		w.from(first, args[1:])
		for i := 1; i < count && w.steps <= maxSteps; i++ {
			if w.steps++; w.steps > maxSteps {
				w.env.fail(diag.LimitExceeded, w.call, "this path branches more often than the limit of %d", maxSteps)
				w.Ends, w.Open = []End{{}}, true
				return
			}
			next, _ := at(i)
			w.from(next, args[1:])
		}
		return
	}
	if len(args) > 1 && args[0].Word() == "" {
		v := w.env.Eval(args[0])
		if kind := v.Expected(); kind == value.IntKind {
			index, what, args, w.Secret = v, args[0], args[1:], w.Secret || v.IsSecret()
		} else if kind != value.StringKind {
			if kind != value.UnknownKind {
				w.env.fail(diag.InvalidCall, args[0], "an index in a path must be an integer or ALL, not %s", v)
			}
			w.lost()
			return
		}
	}
	e, count := at(int(max(index.Int(), 0)))
	switch {
	case !index.IsKnown() && e != nil:
		o := e.Outline()
		o.Made = false
		w.from(o, args)
	case index.Int() < 0:
		w.env.fail(diag.EvaluationFailed, what, "an index cannot be negative, but this is %s", index)
		w.lost()
	case e == nil && index.Int() > 0:
		w.env.fail(diag.EvaluationFailed, what, "index %s is out of range, as the count here is %d", index, max(count, 0))
		w.lost()
	default:
		w.from(e, args)
	}
}

// has reports whether an entity's type has the member that the path is after.
func (w *Walk) has(e Entity, name *model.Expr) bool {
	return e != nil && definition(e.Outline().Type, w.member, name.Word()) != nil
}

func definition(t *types.Type, member Member, name string) *types.Property {
	switch {
	case t == nil:
		return nil
	case member == Attribute:
		return t.Attribute(name)
	}
	return t.Properties.Get(name)
}

func (w *Walk) arrive(e Entity, args []*model.Expr) {
	o := e.Outline()
	if args[0].Word() == "" {
		name := w.env.Eval(args[0])
		if name.Kind() != value.StringKind {
			if name.IsKnown() {
				w.env.fail(diag.InvalidCall, args[0], "%s needs a name here, not %s", w.call.Spelled, name)
			}
			w.lost()
			return
		}
		args, w.Secret = slices.Concat([]*model.Expr{{Syntax: args[0].Syntax, Value: name.Reveal()}}, args[1:]), w.Secret || name.IsSecret()
		if name.IsSecret() && o.Type != nil && (w.member == Artifact || !w.has(e, args[0])) { // a message would give it away
			w.env.fail(diag.InvalidCall, args[0], "%s cannot find what this secret names in %s", w.call.Spelled, o)
			w.lost()
			return
		}
	}
	w.lookUpMember(o.Type, args)
	switch {
	case w.member >= Artifact || w.has(e, args[0]):
		w.Ends = append(w.Ends, End{e, args})
		w.tell(args, o.Made)
	case o.Type == nil:
		w.lost()
	case w.call.Legacy && w.throughName(e, args):
	case len(args) > 1 && args[0].Word() == o.Requirement:
		if !w.call.Legacy {
			w.env.Diags.Add(diag.Doubtful, args[0].Span(), "SELF already is the relationship %q here; say TARGET or CAPABILITY to read its other end", o.Requirement)
		}
		w.throughRelationship(e, args[1:])
	default:
		what, names := "property", o.Type.Properties.Names()
		if w.member == Attribute {
			what, names = "attribute", diag.Both(o.Type.Attributes.Names(), names)
		}
		report := w.missing(o, what, args[0], names, func(t *types.Type) bool {
			word := args[0].Word()
			return definition(t, w.member, word) != nil || w.call.Legacy && (t.Capabilities.Has(word) || t.Requirements.Has(word))
		})
		if w.member == Property && o.Type.Attributes.Has(args[0].Word()) && w.call.Func == "get_property" {
			other := w.call.Spelled[:len(w.call.Spelled)-len("property")] + "attribute"
			report.Message += "; it has an attribute of that name, which " + other + " reads"
			if w.call.NameSpan().Text() == w.call.Spelled {
				report.Offer("Change to "+other, source.Edit{Span: w.call.NameSpan(), Text: other})
			}
		}
	}
}

// missing reports that an entity lacks a member, unless it may turn out to be of a type that has it.
func (w *Walk) missing(o Outline, what string, name *model.Expr, names iter.Seq[string], has func(*types.Type) bool) *diag.Diagnostic {
	w.lost()
	if o.Type.Broken || !o.Exact && w.env.Types.AnyDerived(o.Type, has) {
		return &diag.Diagnostic{}
	}
	code := diag.UnknownName
	if !o.Exact && (w.call.Legacy || w.env.Scope == nil && w.env.Types.Program.Entry.File.Service == nil && len(w.call.Args) > 2) {
		code = diag.LooseDefinition // a type that is not loaded here may have it
	}
	return w.env.Diags.Add(code, name.Span(), "%s has no %s %q", o, what, name.Word()).Suggest(name.Word(), names).See(o.Type.Span(), "the type is defined here")
}
