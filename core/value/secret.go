package value

// Mask is shown in place of a secret.
const Mask = "********"

// Secret gives the value marked as a secret. Every part taken from it is secret too.
func (v Value) Secret() Value {
	if v.kind != AbsentKind {
		v.marks |= secret | hasSecret
	}
	return v
}

// SecretIf marks the value if condition holds.
func (v Value) SecretIf(condition bool) Value {
	if condition {
		return v.Secret()
	}
	return v
}

// IsSecret reports whether the value as a whole is a secret.
func (v Value) IsSecret() bool { return v.marks&secret != 0 }

// HasSecret reports whether the value or any part of it is a secret.
func (v Value) HasSecret() bool { return v.marks&hasSecret != 0 }

// Reveal gives the value with no part marked as a secret.
func (v Value) Reveal() Value {
	if !v.HasSecret() {
		return v
	}
	v.marks &^= secret | hasSecret
	if c, ok := v.extra.(*collection); ok {
		items := make([]Value, len(c.items))
		for i, item := range c.items {
			items[i] = item.Reveal()
		}
		v.extra = &collection{items, c.keys, c.index}
	}
	return v
}
