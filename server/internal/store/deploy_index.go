package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"libretto/core/plan"
)

// The inventory is searched by keys, under each of which its members are in the order of their ranks. The keys lie on
// shelves, so that a search never passes over what is private to other teams. Every query here reads one stretch of one index.

// A Key is something that a member can be found by. Every member has the empty one.
type Key struct {
	Text string
	// Number tells apart the members of a key that stands for a range.
	Number int64
}

// publicShelf has the keys of the registered resources that are shared with all, and the empty key of
// the other members that are. A team's shelf is named by its id.
const publicShelf = "*"

// sharedShelf has the keys of what a team's deployments share with all.
func sharedShelf(teamID string) string { return publicShelf + teamID }

// Shelves gives those on which a borrower finds the members of its own team, or those of other teams.
func (s *Store) Shelves(ctx context.Context, b Borrower, foreign bool) ([]string, error) {
	if !foreign {
		return []string{b.Team}, nil
	}
	shelves := []string{publicShelf}
	for _, name := range b.Trusted {
		ids, err := collect(ctx, s.read, oneColumn, `SELECT id FROM teams WHERE folded = $1`, fold(name))
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			shelves = append(shelves, sharedShelf(id))
		}
	}
	return shelves, nil
}

// A Stretch is the members that have a key on a shelf, with a number from Low to High.
type Stretch struct {
	Shelf, Key string
	Low, High  int64
}

// Ranks lists those of a stretch, starting at one.
func (s *Store) Ranks(ctx context.Context, in Stretch, from string, limit int) ([]string, error) {
	return collect(ctx, s.read, oneColumn, `SELECT rank FROM inventory_keys WHERE shelf = $1 AND key = $2 AND rank >= $3 AND number BETWEEN $4 AND $5
		ORDER BY rank LIMIT $6`, in.Shelf, in.Key, from, in.Low, in.High, limit)
}

// RankAfter gives the least rank that can follow another.
func RankAfter(rank string) string { return rank + "\x01" }

func memberOf(rank string) string { return rank[strings.LastIndexByte(rank, ' ')+1:] }

// A KeyStart is a key with the rank of its first member.
type KeyStart struct{ Key, Rank string }

// KeysBetween lists the keys that a shelf has from one to another. It leaps from each to the next, however many members they have.
func (s *Store) KeysBetween(ctx context.Context, shelf, first, last string, limit int) ([]KeyStart, error) {
	return collect(ctx, s.read, func(k *KeyStart) []any { return []any{&k.Key, &k.Rank} }, `WITH RECURSIVE found (key) AS (
			SELECT (SELECT key FROM inventory_keys WHERE shelf = $1 AND key >= $2 ORDER BY key LIMIT 1)
			UNION ALL
			SELECT (SELECT key FROM inventory_keys WHERE shelf = $1 AND key > found.key ORDER BY key LIMIT 1) FROM found WHERE found.key < $3)
		SELECT key, (SELECT rank FROM inventory_keys WHERE shelf = $1 AND key = found.key ORDER BY rank LIMIT 1)
		FROM found WHERE key <= $3 LIMIT $4`, shelf, first, last, limit)
}

// A listing is where a member stands in the index.
type listing struct {
	member, team, share, rank string
	isRegistered              bool
	keys                      []Key
}

// newListing ranks a member by its owner's name, which for a registered resource is empty.
func newListing(member, team, owner string, offer Offer) listing {
	return listing{member, team, offer.Share, fmt.Sprintf("%s %s %s", owner, offer.Rank, member), owner == "", offer.Keys}
}

func (l listing) put(ctx context.Context, tx conn) error {
	var rows [][]any
	shelve := func(shelf string, keys []Key) {
		for _, key := range keys {
			rows = append(rows, []any{shelf, key.Text, l.rank, key.Number, l.member})
		}
	}
	keys := append([]Key{{}}, l.keys...)
	slices.SortFunc(keys, func(a, b Key) int { return cmp.Or(cmp.Compare(a.Text, b.Text), cmp.Compare(a.Number, b.Number)) })
	keys = slices.Compact(keys)
	switch {
	case l.share == plan.ShareNone && !l.isRegistered: // a registered one keeps its keys for reshelve
		keys = keys[:1]
	case l.share != plan.ShareAll:
	case l.isRegistered:
		shelve(publicShelf, keys)
	default:
		shelve(publicShelf, keys[:1])
		shelve(sharedShelf(l.team), keys)
	}
	shelve(l.team, keys)
	if err := tx.exec(ctx, `DELETE FROM inventory_keys WHERE member = $1`, l.member); err != nil {
		return err
	}
	return tx.insert(ctx, "inventory_keys", []string{"shelf", "key", "rank", "number", "member"}, rows)
}

// reshelve follows a change in the sharing of a registered resource.
func reshelve(ctx context.Context, tx conn, member, share string) error {
	if err := tx.exec(ctx, `DELETE FROM inventory_keys WHERE member = $1 AND shelf = $2`, member, publicShelf); err != nil || share != plan.ShareAll {
		return err
	}
	return tx.exec(ctx, `INSERT INTO inventory_keys (shelf, key, rank, number, member)
		SELECT $2, key, rank, number, member FROM inventory_keys WHERE member = $1`, member, publicShelf)
}
