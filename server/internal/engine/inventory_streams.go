package engine

import (
	"cmp"
	"slices"

	"libretto/server/internal/store"
)

// Each kind of set here gives its first member from some rank on, which must never fall from one call to the next.
// So one set can leap over the members that another lacks, and no record is opened to find out.

// noRank follows all ranks. It is not UTF-8, so it is none.
const noRank = "\xff"

// A stream is the members of a stretch of the index. It reads pages that grow.
type stream struct {
	shelf *shelf
	in    store.Stretch
	// head is the first rank of page or, while that is empty, one that no member precedes.
	head   string
	page   []string
	size   int
	isLast bool
}

func (s *stream) advance(rank string) {
	const firstPage, largestPage = 8, 4096
	passed, _ := slices.BinarySearch(s.page, rank)
	if s.page = s.page[passed:]; len(s.page) == 0 && !s.isLast && s.shelf.err == nil {
		s.size = min(max(2*s.size, firstPage), largestPage)
		s.page, s.shelf.err = s.shelf.store.Ranks(s.shelf.ctx, s.in, rank, s.size)
		s.isLast = len(s.page) < s.size
	}
	if s.head = noRank; len(s.page) > 0 {
		s.head = s.page[0]
	}
}

// anyOf is the members of some streams together.
type anyOf []*stream

func (streams anyOf) first(rank string) string {
	for len(streams) > 0 {
		least := slices.MinFunc(streams, func(a, b *stream) int { return cmp.Compare(a.head, b.head) })
		if least.head == noRank || least.head >= rank && len(least.page) > 0 {
			return least.head
		}
		if least.advance(rank); least.head == rank {
			return rank
		}
	}
	return noRank
}

// isShort reports whether each stream, of which none has been read yet, ends within its first page.
func (streams anyOf) isShort() bool {
	return !slices.ContainsFunc(streams, func(s *stream) bool { s.advance(""); return !s.isLast })
}

// allOf is the members that some sets have in common.
type allOf []anyOf

func (sets allOf) first(rank string) string {
	for i := 0; i < len(sets) && rank != noRank; i++ {
		if found := sets[i].first(rank); found != rank {
			if rank = found; i > 0 {
				i = -1 // those before it must have this one too
			}
		}
	}
	return rank
}
