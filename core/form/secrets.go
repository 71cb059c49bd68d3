package form

import (
	"errors"
	"fmt"
	"hash/crc32"

	"libretto/core/check"
	"libretto/core/eval"
	"libretto/core/types"
	"libretto/core/value"
)

// IsSecret reports whether an input is a secret as a whole. One that lacks the mark is so too if it is passed on as a
// secret, or if it is a free text without a default from which a secret is computed.
func IsSecret(service *check.Service, input *types.Property) bool {
	if check.HoldsSecret(input.Schema) {
		return input.Schema.Secret() || input.Schema.Key().Secret()
	}
	return service.Design.PassesAsSecret(input.Name) || service.Design.FeedsSecret("get_input", input.Name) &&
		input.Schema.ValueKind() == value.StringKind && input.Given() == nil && eval.LimitsOf(input.Schema).Choices == nil
}

// keptKey is the one key of a map that stands for a secret part which stays on the server.
const keptKey = "$kept"

func ticketOf(v value.Value) string {
	if v.Kind() != value.MapKind || v.Len() != 1 {
		return ""
	}
	return v.Get(keptKey).Str()
}

func isSecretPart(schema *types.Schema) bool { return schema.Secret() || schema.Key().Secret() }

// Withhold puts a ticket in the place of each secret part of a value, so that a form can edit the other parts.
// It fails if a secret lies where the schema has none, since Restore would refuse its ticket.
func Withhold(schema *types.Schema, v value.Value) (shown value.Value, ok bool) {
	shown, _ = withhold(schema, v)
	return shown, !shown.HasSecret()
}

// withhold gives the secrets by their tickets too. These depend on the rest of the value, so that after someone else's
// change none leads to the secret of another row.
func withhold(schema *types.Schema, v value.Value) (value.Value, map[string]value.Value) {
	replace := func(with func(value.Value) value.Value) value.Value {
		return rewrite(schema, v, func(schema *types.Schema, part value.Value) (value.Value, bool) {
			if isSecretPart(schema) {
				return with(part), true
			}
			return part, part.IsSecret()
		})
	}
	rest := crc32.ChecksumIEEE(replace(func(value.Value) value.Value { return value.Null() }).AppendJSON(nil))
	secrets := map[string]value.Value{}
	return replace(func(secret value.Value) value.Value {
		ticket := fmt.Sprintf("k%x-%d", rest, len(secrets))
		secrets[ticket] = secret
		return value.Map(entry(keptKey, value.String(ticket)))
	}), secrets
}

// Restore puts the secrets of an input's present value back in the place of their tickets.
func Restore(schema *types.Schema, v, present value.Value) (restored value.Value, err error) {
	_, secrets := withhold(schema, present)
	return redeem(schema, v, func(_ *types.Schema, ticket string) value.Value {
		if secrets[ticket].IsAbsent() {
			err = errors.New("has been changed by someone else meanwhile: open the form again")
		}
		return secrets[ticket]
	}), err
}

// redeem takes a ticket only where a secret belongs, so that none can be moved into view.
func redeem(schema *types.Schema, v value.Value, secret func(schema *types.Schema, ticket string) value.Value) value.Value {
	return rewrite(schema, v, func(schema *types.Schema, part value.Value) (value.Value, bool) {
		if ticket := ticketOf(part); ticket != "" && isSecretPart(schema) {
			return secret(schema, ticket), true
		}
		return part, false
	})
}

// rewrite copies a value. It goes into each list or map for which change does not give the last word.
func rewrite(schema *types.Schema, v value.Value, change func(*types.Schema, value.Value) (changed value.Value, done bool)) value.Value {
	if v.IsAbsent() {
		return v
	} else if changed, done := change(schema, v); done {
		return changed
	}
	switch v.Kind() {
	case value.ListKind:
		var items []value.Value
		for _, item := range v.Items() {
			items = append(items, rewrite(schema.Entry(), item, change))
		}
		return value.List(items...).SecretIf(v.IsSecret())
	case value.MapKind:
		var entries []value.Entry
		for key, item := range v.Entries() {
			entries = append(entries, entry(key, rewrite(PartSchema(schema, key), item, change)))
		}
		return value.Map(entries...).SecretIf(v.IsSecret())
	}
	return v
}
