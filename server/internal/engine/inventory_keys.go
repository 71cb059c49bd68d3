package engine

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"math"
	"strconv"
	"strings"

	"libretto/core/plan"
	"libretto/core/value"
	"libretto/server/internal/store"
)

// The keys by which the inventory is searched. They are stored, so their spelling is part of the format.
//
// A borrower reads a value by its own types, so the keys go by the value's text alone. A number has two: one for
// itself, and one for its bucket, which holds the numbers within about 6% of it.

func typeKey(name string) string { return "type " + name }

func capabilityKey(name string) string { return "capability " + name }

// secretKey stands in for the keys of a value that is secret, which would let it be guessed.
func secretKey(name string) string { return "secret " + name }

func digestOf(text string, size int) string {
	digest := sha256.Sum256([]byte(text))
	return base64.RawStdEncoding.EncodeToString(digest[:size])
}

func textKey(name, text string) string { return digestOf(name+"\x00"+text, 9) }

// A measure is the numbers that a property has in one unit, or in none.
type measure string

func measureOf(name, unit string) measure {
	return measure(digestOf(name, 6) + digestOf(strings.ToLower(unit), 3))
}

// bucketsOf gives the start of the keys of a property's buckets, in all units.
func bucketsOf(name string) string { return "~" + digestOf(name, 6) }

func (m measure) numberKey(o ordinal) string { return fmt.Sprintf("=%s%016x", m, o) }

func (m measure) bucketKey(o ordinal) string { return fmt.Sprintf("~%s%04x", m, o>>bucketBits) }

// readBucketKey gives the measure of a key that bucketKey has made, and the first ordinal of its bucket.
func readBucketKey(key string) (measure, ordinal) {
	cut := len(key) - 4
	bucket, _ := strconv.ParseUint(key[cut:], 16, 16)
	return measure(key[1:cut]), ordinal(bucket << bucketBits)
}

// An ordinal is the place of a float among all floats. Those of a bucket differ only in their last bucketBits.
type ordinal uint64

const (
	bucketBits         = 48
	signBit    ordinal = 1 << 63
)

func ordinalOf(number float64) ordinal {
	if number < 0 {
		return ^ordinal(math.Float64bits(number))
	}
	return ordinal(math.Float64bits(number)) | signBit
}

// signed keeps the order in a column, which has no unsigned type.
func (o ordinal) signed() int64 { return int64(o ^ signBit) } //nolint:gosec // it is meant to wrap

// isUnit keeps addresses, dates and the like from counting as numbers.
func isUnit(text string) bool {
	return text == "" || !strings.ContainsAny(text[:1], "0123456789.,:/-_")
}

func readNumber(text string) (o ordinal, unit string, ok bool) {
	if !strings.ContainsAny(text, "0123456789.") {
		return 0, "", false
	}
	digits, unit := value.SplitScalar(text)
	number := value.FromPlain(digits)
	return ordinalOf(number.Float()), unit, number.IsNumber() && !math.IsNaN(number.Float()) && isUnit(unit)
}

// equalKey gives a key that all the values have which a filter may find equal to a text.
func equalKey(name, text string) string {
	if truth, isBool := value.MeantBool(text); isBool { // TOSCA 1.x takes yes and 1 for true
		text = map[bool]string{false: "0", true: "1"}[truth.Bool()]
	}
	if o, unit, isNumber := readNumber(text); isNumber {
		return measureOf(name, unit).numberKey(o)
	}
	return textKey(name, text)
}

func keysOf(name string, v value.Value) []store.Key {
	if v.IsSecret() {
		return []store.Key{{Text: secretKey(name)}}
	} else if v.Kind() >= value.ListKind {
		return nil
	}
	keys := []store.Key{{Text: equalKey(name, v.Text())}}
	if o, unit, isNumber := readNumber(v.Text()); isNumber {
		keys = append(keys, store.Key{Text: measureOf(name, unit).bucketKey(o), Number: o.signed()})
	}
	return keys
}

// offerOf gives what the inventory lists of a record, or nil if it lists nothing.
func offerOf(record *plan.Record) *store.Offer {
	if !record.IsOffered() {
		return nil
	}
	o := record.Spec.Offer
	offer := &store.Offer{Name: record.Node, Type: record.Spec.Type, Share: o.Share, Pool: o.Pool, Rank: fmt.Sprintf("%07d %07d %s", o.Position, o.Index, record.Node)}
	for _, name := range o.Types {
		offer.Keys = append(offer.Keys, store.Key{Text: typeKey(name)})
	}
	values := []plan.Kept{record.Spec.Properties, record.Spec.Attributes}
	for _, c := range o.Capabilities {
		for _, name := range c.Types {
			offer.Keys = append(offer.Keys, store.Key{Text: capabilityKey(name)})
		}
		values = append(values, c.Properties, c.Attributes)
	}
	for _, kept := range values {
		for name, v := range kept.Entries() {
			offer.Keys = append(offer.Keys, keysOf(name, v)...)
		}
	}
	return offer
}
