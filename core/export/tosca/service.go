package tosca

import (
	"libretto/core/export"
	"libretto/core/graph"
	"libretto/core/value"
)

// This file writes the sections of the service beside its nodes.

func (w *writer) groups() value.Value {
	var groups []value.Entry
	for _, group := range w.Graph.Groups {
		if members := w.ids(group.Members); members.Len() > 0 || len(w.Only) == 0 {
			groups = append(groups, value.Entry{Key: group.ID, Value: w.entity(&group.Entity).With("members", export.Some(members))})
		}
	}
	return value.Map(groups...)
}

func (w *writer) policies() value.Value {
	var policies []value.Value
	for _, policy := range w.Graph.Policies {
		targets := w.ids(policy.Members)
		if targets.Len() == 0 && len(w.Only) > 0 {
			continue
		}
		if policy.Type.Meta("behaviour").Str() == "scaling" {
			w.Note(export.At(&policy.Entity), "it scales by an input, which a flat template no longer has; remove it before you deploy")
		}
		template := w.entity(&policy.Entity).With("targets", export.Some(targets)).With("triggers", w.triggers(policy))
		policies = append(policies, export.Map(policy.ID, template))
	}
	return export.Some(value.List(policies...))
}

// ids lists those of some nodes that are exported.
func (w *writer) ids(nodes []*graph.Node) value.Value {
	var ids []string
	for _, n := range nodes {
		if w.chosen[n] {
			ids = append(ids, n.ID)
		}
	}
	return list(ids...)
}

// outputs gives those that read no node which is left out.
func (w *writer) outputs() value.Value {
	var outputs []value.Entry
	for _, output := range w.Outputs() {
		isWhole := true
		for part := range export.Sources(output.Value) {
			if from, _ := export.SourceOf(part).(export.Attribute); from.Entity != nil && from.Entity.Owner() != nil {
				isWhole = isWhole && w.chosen[from.Entity.Owner()]
			}
		}
		if !isWhole {
			continue
		}
		definition := value.Map()
		if output.Value.Kind() != value.NullKind {
			definition = w.types.schema(output.Schema)
		}
		outputs = append(outputs, value.Entry{Key: output.Name, Value: definition.With("description", text(output.Description)).With("value", w.value(output.Place, output.Value))})
	}
	return export.Some(value.Map(outputs...))
}

func (w *writer) inputs() value.Value {
	var inputs []value.Entry
	for _, v := range w.Variables() {
		definition := w.types.schema(v.Schema)
		if v.Input == nil {
			definition = export.Map("type", text(kindNames[v.Kind()]))
		}
		if v.Secret {
			definition = definition.With("metadata", sensitive)
		}
		if conditions := w.Conditions(v); len(conditions) > 0 {
			definition = definition.With("validation", w.clause(v, conditions))
		}
		inputs = append(inputs, value.Entry{Key: v.Name, Value: definition.With("description", text(v.Description))})
	}
	return export.Some(value.Map(inputs...))
}

var (
	kindNames = map[value.Kind]string{value.BoolKind: "boolean", value.IntKind: "integer", value.FloatKind: "float", value.StringKind: "string", value.ListKind: "list", value.MapKind: "map"}
	sensitive = export.Map("sensitive", value.Bool(true))
)
