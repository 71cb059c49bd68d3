package engine

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"

	"libretto/core/graph"
	"libretto/core/plan"
	"libretto/core/value"
	"libretto/server/internal/store"
)

// The keys by which the inventory is searched.

func typeKey(name string) string { return "type " + name }

func capabilityKey(name string) string { return "capability " + name }

// secretKey stands in for the key of a value that is secret, as a digest would let it be guessed.
func secretKey(name string) string { return "secret " + name }

func traitKey(t graph.Trait) string {
	digest := sha256.Sum256([]byte(t.Name + "\x00" + t.Text))
	return base64.RawStdEncoding.EncodeToString(digest[:9])
}

// offerOf gives what the inventory lists of a record, or nil if it lists nothing.
func offerOf(record *plan.Record) *store.Offer {
	if !record.IsOffered() {
		return nil
	}
	o := record.Spec.Offer
	offer := &store.Offer{Name: record.Node, Type: record.Spec.Type, Share: o.Share, Pool: o.Pool, Rank: fmt.Sprintf("%07d %07d %s", o.Position, o.Index, record.Node)}
	for _, name := range o.Types {
		offer.Keys = append(offer.Keys, typeKey(name))
	}
	values := []plan.Kept{record.Spec.Properties, record.Spec.Attributes}
	for _, c := range o.Capabilities {
		for _, name := range c.Types {
			offer.Keys = append(offer.Keys, capabilityKey(name))
		}
		values = append(values, c.Properties, c.Attributes)
	}
	for _, kept := range values {
		for name, v := range kept.Entries() {
			if v.IsSecret() {
				offer.Keys = append(offer.Keys, secretKey(name))
			} else if v.Kind() < value.ListKind {
				offer.Keys = append(offer.Keys, traitKey(graph.TraitOf(name, v)))
			}
		}
	}
	return offer
}

// narrowestKey gives the key of a query that the fewest members have.
func (i *inventory) narrowestKey(q graph.Query) (string, error) {
	var best string
	if q.Type != "" {
		best = typeKey(q.Type)
	} else if q.Capability != "" {
		best = capabilityKey(q.Capability)
	}
	if len(q.Traits) == 0 {
		return best, nil
	}
	fewest, err := i.count(best)
	for _, trait := range q.Traits {
		var hidden, members int
		if err == nil {
			hidden, err = i.count(secretKey(trait.Name))
		}
		if err == nil && hidden == 0 {
			if members, err = i.count(traitKey(trait)); members <= fewest {
				best, fewest = traitKey(trait), members
			}
		}
	}
	return best, err
}

// count says how many members have a key, as far as it is worth counting.
func (i *inventory) count(key string) (n int, err error) {
	n, known := i.counts[key]
	if !known {
		n, err = i.Store.CountKey(i.ctx, key, 100*inventoryPage)
		i.counts[key] = n
	}
	return n, err
}
