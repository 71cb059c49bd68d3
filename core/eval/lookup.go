package eval

import (
	"libretto/core/model"
	"libretto/core/types"
)

// A Lookup says among which members of a type a word of a path was looked for.
type Lookup struct {
	Word *model.Expr
	In   *types.Type

	Properties, Attributes, Capabilities, Requirements bool
}

func (m *Machine) lookUp(l Lookup) {
	if m.OnLookup != nil && l.In != nil {
		m.OnLookup(l)
	}
}

// lookUpMember tells of the word at which a path arrives. In 1.x it may also lead on.
func (w *Walk) lookUpMember(t *types.Type, args []*model.Expr) {
	if w.member < Artifact {
		leads := w.call.Legacy && len(args) > 1
		w.env.lookUp(Lookup{Word: args[0], In: t, Properties: true, Attributes: w.member == Attribute, Capabilities: leads, Requirements: leads})
	}
}
