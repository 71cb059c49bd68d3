package plan

import (
	"encoding/json"
	"errors"
	"math"
	"slices"

	"libretto/core/value"
)

// Kept is a value as it is stored. Its JSON has secrets in the clear, with their marks, so it must be
// encrypted. What is read back has only JSON's kinds: a scalar, for one, is a string.
type Kept struct{ value.Value }

type keptJSON struct {
	Plain  json.RawMessage `json:"v,omitempty"`
	Secret bool            `json:"secret,omitempty"`
	// Float is one that JSON has no number for.
	Float string `json:"float,omitempty"`
	// A list or map that has such a float, or of which only some parts are secret, has Items. The map has Keys too.
	Items []Kept   `json:"items,omitempty"`
	Keys  []string `json:"keys,omitempty"`
}

// MarshalJSON implements json.Marshaler.
func (k Kept) MarshalJSON() ([]byte, error) {
	var out keptJSON
	switch {
	case k.IsAbsent():
	case k.Kind() == value.FloatKind && hasNonFinite(k.Value):
		out = keptJSON{Float: k.Reveal().Text(), Secret: k.IsSecret()}
	case k.HasSecret() && !k.IsSecret(), hasNonFinite(k.Value):
		out.Secret = k.IsSecret()
		for _, item := range k.Items() {
			out.Items = append(out.Items, Kept{item})
		}
		if k.Kind() == value.MapKind {
			out.Keys = slices.Collect(k.Keys())
		}
	default:
		out = keptJSON{Plain: k.Reveal().AppendJSON(nil), Secret: k.IsSecret()}
	}
	return json.Marshal(out)
}

// UnmarshalJSON implements json.Unmarshaler.
func (k *Kept) UnmarshalJSON(data []byte) error {
	var in keptJSON
	err := json.Unmarshal(data, &in)
	switch {
	case err != nil:
	case in.Plain != nil:
		k.Value, err = value.FromJSON(in.Plain)
	case in.Float != "":
		k.Value = value.FromPlain(in.Float)
	case in.Keys != nil && len(in.Keys) != len(in.Items):
		err = errors.New("a stored map is damaged")
	case in.Keys != nil:
		entries := make([]value.Entry, len(in.Keys))
		for i, key := range in.Keys {
			entries[i] = value.Entry{Key: key, Value: in.Items[i].Value}
		}
		k.Value = value.Map(entries...)
	case in.Items != nil:
		items := make([]value.Value, len(in.Items))
		for i, item := range in.Items {
			items[i] = item.Value
		}
		k.Value = value.List(items...)
	}
	k.Value = k.SecretIf(in.Secret)
	return err
}

func hasNonFinite(v value.Value) bool {
	return v.Kind() == value.FloatKind && (math.IsInf(v.Float(), 0) || math.IsNaN(v.Float())) || slices.ContainsFunc(v.Items(), hasNonFinite)
}

// Same reports whether a value is known to mean what a kept one did.
func Same(kept, now value.Value) bool {
	kept, now = kept.Reveal(), now.Reveal()
	switch now.Kind() {
	case value.UnknownKind:
		return false
	case value.AbsentKind, value.NullKind:
		return kept.IsAbsent() || kept.Kind() == value.NullKind
	case value.ListKind:
		return kept.Kind() == value.ListKind && slices.EqualFunc(kept.Items(), now.Items(), Same)
	case value.MapKind:
		return kept.Kind() == value.MapKind && kept.Len() == now.Len() && len(differences("", kept, now)) == 0
	case value.ScalarKind:
		amount, err := now.Units().Parse(kept.Text())
		return err == nil && value.Equal(amount, now)
	}
	return value.Equal(kept, now) || string(kept.AppendJSON(nil)) == string(now.AppendJSON(nil))
}
