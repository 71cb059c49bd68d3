package types

import (
	"slices"

	"libretto/core/model"
	"libretto/core/value"
)

// Foreign makes the type of something that another service made, of which only the names of its
// type and ancestors, nearest first, and its values are known. What this program defines under those
// names gives the values their schemas.
func (u *Universe) Foreign(kind model.Kind, names []string, properties, attributes value.Value) *Type {
	var t *Type
	for _, name := range slices.Backward(names) {
		next := anonymous(kind)
		next.Name, next.Parent = name, t
		if local := u.copies[copyKey{kind, name}]; len(local) > 0 {
			next.Properties, next.Attributes, next.Sources, next.ValidRelationships = local[0].Properties, local[0].Attributes, local[0].Sources, local[0].ValidRelationships
		} else if t != nil {
			next.Properties, next.Attributes, next.Sources, next.ValidRelationships = t.Properties, t.Attributes, t.Sources, t.ValidRelationships
		}
		t = next
	}
	if t == nil {
		t = anonymous(kind)
	}
	t.Properties, t.Attributes = withUntyped(t.Properties, properties), withUntyped(t.Attributes, attributes)
	return t
}

func withUntyped(table Table[*Property], values value.Value) Table[*Property] {
	table = table.Clone()
	for name := range values.Keys() {
		if !table.Has(name) {
			table.Put(name, &Property{Name: name, Decl: &model.Property{}, Schema: &Schema{}})
		}
	}
	return table
}
