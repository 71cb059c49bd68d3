package engine

import (
	"context"
	"iter"
	"maps"
	"slices"

	"libretto/core/graph"
	"libretto/core/plan"
	"libretto/server/internal/store"
)

// inventoryPage is how many members are read at a time, at most.
const inventoryPage = 100

// An inventory is the graph.Inventory of one deployment. It answers each query the same way every time.
type inventory struct {
	*Engine
	ctx      context.Context
	borrower store.Borrower

	members  map[string]string // their ids in the store, by those in the graph
	labels   map[string]string // the inverse
	known    map[string]*graph.External
	offers   map[string]*plan.Offer // by the ids in the graph
	searches map[string]*search
}

// A search is what has been read so far of the members that may answer a query.
type search struct {
	query graph.Query
	found []*graph.External
	// answers has those of the shelves that are being read, which are read from the rank next on, in pages that grow.
	answers map[*shelf]allOf
	next    string
	size    int
	// foreign is set once the team's own have been read. They come first, so that another team cannot take their place.
	foreign, exhausted bool
}

func (e *Engine) inventoryOf(ctx context.Context, order store.Order) (*inventory, error) {
	i := &inventory{
		Engine: e, ctx: ctx, borrower: store.Borrower{Team: order.Team, Deployment: order.Deployment},
		members: map[string]string{}, labels: map[string]string{}, known: map[string]*graph.External{}, searches: map[string]*search{},
		offers: map[string]*plan.Offer{},
	}
	loans, err := e.Store.Loans(ctx, order.Deployment)
	for _, loan := range loans {
		i.members[loan.Label], i.labels[loan.Member] = loan.Member, loan.Label
	}
	if err == nil {
		i.borrower.Publisher, err = e.Store.ForeignPublisher(ctx, order.Team, order.Tree)
	}
	return i, err
}

// Find implements graph.Inventory.
func (i *inventory) Find(q graph.Query) iter.Seq2[*graph.External, error] {
	return func(yield func(*graph.External, error) bool) {
		if q.ID != "" {
			if member := i.members[q.ID]; member != "" {
				yield(i.byID(member))
			}
			return
		}
		key := spell(q)
		if i.searches[key] == nil {
			i.searches[key] = &search{query: q}
		}
		for s, next := i.searches[key], 0; next < len(s.found) || !s.exhausted; {
			if next < len(s.found) {
				if next++; !yield(s.found[next-1], nil) {
					return
				}
			} else if err := i.readOn(s); err != nil {
				yield(nil, err)
				return
			}
		}
	}
}

func (i *inventory) readOn(s *search) error {
	if s.answers == nil {
		names, err := i.Store.Shelves(i.ctx, i.borrower, s.foreign)
		if err != nil {
			return err
		}
		s.answers = map[*shelf]allOf{}
		for _, name := range names {
			on := &shelf{ctx: i.ctx, store: i.Store, name: name}
			s.answers[on] = on.answer(s.query)
		}
	}
	ranks, err := s.nextPage()
	if err != nil {
		return err
	}
	page, err := i.Store.Available(i.ctx, i.borrower, ranks, s.foreign)
	for j := 0; j < len(page) && err == nil; j++ {
		var x *graph.External
		if x, err = i.external(page[j]); err == nil {
			s.found = append(s.found, x)
		}
	}
	if len(ranks) < s.size {
		s.exhausted, s.foreign, s.answers, s.next = s.foreign, true, nil, ""
	}
	return err
}

func (s *search) nextPage() (ranks []string, err error) {
	for s.size = min(max(2*s.size, 1), inventoryPage); len(ranks) < s.size; {
		least := noRank
		for on, answer := range s.answers {
			if least = min(least, answer.first(s.next)); on.err != nil {
				return nil, on.err
			}
		}
		if least == noRank {
			break
		}
		ranks, s.next = append(ranks, least), store.RankAfter(least)
	}
	return ranks, nil
}

func (i *inventory) byID(member string) (*graph.External, error) {
	if x := i.known[member]; x != nil {
		return x, nil
	}
	m, err := i.Store.Member(i.ctx, member)
	if err != nil {
		return nil, err
	}
	return i.external(m)
}

func (i *inventory) external(m store.Member) (*graph.External, error) {
	if x := i.known[m.ID]; x != nil {
		return x, nil
	}
	var record plan.Record
	var taken plan.Amounts
	err := i.box.Unseal(m.Sealed, &record)
	if err == nil && m.Lent {
		taken, err = i.Store.Taken(i.ctx, m.ID, i.borrower.Deployment)
	}
	if err != nil {
		return nil, err
	}
	if i.labels[m.ID] == "" {
		label := m.Deployment + ":" + m.Name
		if i.members[label] != "" { // another team's, or one that has been renamed
			label += "#" + m.ID
		}
		i.labels[m.ID], i.members[label] = label, m.ID
	}
	i.offers[i.labels[m.ID]] = record.Spec.Offer
	i.known[m.ID] = record.Spec.External(i.labels[m.ID], taken)
	return i.known[m.ID], nil
}

// loans gives what a design that was resolved with this inventory borrows.
func (i *inventory) loans(d *plan.Design) (loans []store.Loan) {
	byLabel := d.Loans()
	for _, label := range slices.Sorted(maps.Keys(byLabel)) {
		byLabel[label].LeaveOut(i.offers[label])
		loans = append(loans, store.Loan{Member: i.members[label], Label: label, Loan: byLabel[label]})
	}
	return loans
}
