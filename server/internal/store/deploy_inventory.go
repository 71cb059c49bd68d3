package store

import (
	"context"
	"slices"
	"strings"

	"libretto/core/plan"
	"libretto/server/internal/wire"
)

// Offer is what the inventory knows of a node, or of a registered resource, without opening its record.
type Offer struct {
	Name, Type, Share string
	Pool              bool
	// Keys are what it can be searched by, and Rank orders it among its owner's others.
	Keys []Key
	Rank string
}

// Member is a node of the inventory.
type Member struct {
	wire.InventoryItem
	Team, Rank string
	// Sealed holds its record.
	Sealed []byte
	// Lent is set if any deployment borrows it.
	Lent bool
}

// selectMembers has subqueries in place of joins, which leaves the planner no choice.
const selectMembers = `SELECT i.id, i.name, i.type, i.share, i.pool, COALESCE((SELECT name FROM deployments WHERE id = i.deployment_id), ''), i.team_id,
	COALESCE(i.sealed, (SELECT sealed FROM deployment_records WHERE deployment_id = i.deployment_id AND instance = i.id)),
	(SELECT member FROM loans WHERE member = i.id LIMIT 1) IS NOT NULL FROM inventory i`

func memberColumns(m *Member) []any {
	return []any{&m.ID, &m.Name, &m.Type, &m.Share, &m.Pool, &m.Deployment, &m.Team, &m.Sealed, &m.Lent}
}

// ranked gives, in order, those members with some ranks that meet a condition.
func (s *Store) ranked(ctx context.Context, ranks []string, condition string, args parameters) ([]Member, error) {
	if len(ranks) == 0 {
		return nil, nil
	}
	rankOf, places := map[string]string{}, make([]string, len(ranks))
	for i, rank := range ranks {
		rankOf[memberOf(rank)], places[i] = rank, args.add(memberOf(rank))
	}
	members, err := collect(ctx, s.read, memberColumns, selectMembers+` WHERE i.id IN (`+strings.Join(places, ", ")+`) AND `+condition, args...)
	for i, m := range members {
		members[i].Rank = rankOf[m.ID]
	}
	slices.SortFunc(members, func(a, b Member) int { return strings.Compare(a.Rank, b.Rank) })
	return members, err
}

// A Borrower is a deployment that looks for nodes.
type Borrower struct {
	Team, Deployment string
	// Publisher is the id of the other team whose service it runs, if it does. That team wrote the design, so of what is
	// private to the borrower's team it gets only the nodes that its own services have made.
	Publisher string
	// Trusted names the other teams whose deployments it borrows from. What an administrator has registered needs no trust.
	Trusted []string
}

// publisherOf gives the id of the team that has published what a deployment runs, or NULL.
func publisherOf(deployment string) string {
	return `(SELECT s.team_id FROM deployments owner JOIN runs ON runs.id = owner.run_id JOIN service_versions v ON v.tree_id = runs.tree_id
		JOIN services s ON s.id = v.service_id WHERE owner.id = ` + deployment + `)`
}

// Available gives those members with some ranks that a deployment could borrow: of its team's own, or of the foreign ones.
func (s *Store) Available(ctx context.Context, b Borrower, ranks []string, foreign bool) ([]Member, error) {
	args := parameters{b.Team, b.Deployment}
	allowed := `i.team_id = $1 AND i.share <> 'none'`
	if foreign {
		lenders := []string{`i.deployment_id IS NULL`}
		for _, team := range b.Trusted {
			lenders = append(lenders, `i.team_id = (SELECT id FROM teams WHERE folded = `+args.add(fold(team))+`)`)
		}
		allowed = `i.team_id <> $1 AND i.share = 'all' AND (` + strings.Join(lenders, ` OR `) + `)`
	} else if b.Publisher != "" {
		allowed += ` AND (i.share = 'all' OR ` + publisherOf(`i.deployment_id`) + ` = ` + args.add(b.Publisher) + `)`
	}
	return s.ranked(ctx, ranks, allowed+` AND NOT i.withdrawn AND COALESCE(i.deployment_id <> $2, TRUE)
		AND NOT (i.pool AND (SELECT member FROM loans WHERE member = i.id AND borrower <> $2 LIMIT 1) IS NOT NULL)`, args)
}

// Member returns a node of the inventory. Who may see it is for the caller to check.
func (s *Store) Member(ctx context.Context, id string) (m Member, err error) {
	err = s.read.row(ctx, selectMembers+` WHERE i.id = $1`, id).Scan(memberColumns(&m)...)
	return m, notFound(err, "the node of the inventory")
}

// Inventory lists a team's own members, and those that are shared with it.
func (s *Store) Inventory(ctx context.Context, teamID string, page Page) (wire.InventoryList, error) {
	var ranks []string
	for _, shelf := range []string{teamID, publicShelf} {
		shelved, err := s.Ranks(ctx, Stretch{Shelf: shelf}, RankAfter(page.After), page.Limit+1)
		if err != nil {
			return wire.InventoryList{}, err
		}
		ranks = append(ranks, shelved...)
	}
	slices.Sort(ranks)
	ranks, next := trim(slices.Compact(ranks), page, func(rank string) string { return rank })
	rows, err := s.ranked(ctx, ranks, `(i.team_id = $1 OR i.share = 'all')`, parameters{teamID})
	list := wire.InventoryList{Items: []wire.InventoryItem{}, Next: next}
	for _, m := range rows {
		if m.Borrowers = []string{}; err == nil && m.Team != teamID {
			err = s.read.row(ctx, `SELECT name FROM teams WHERE id = $1`, m.Team).Scan(&m.ForeignTeam)
		} else if err == nil && m.Lent {
			m.Borrowers, err = borrowers(ctx, s.read, m.ID)
		}
		list.Items = append(list.Items, m.InventoryItem)
	}
	return list, err
}

// putOffers lists a deployment's nodes under their instances, and takes off the list those that have no offer.
func putOffers(ctx context.Context, tx conn, deploymentID string, offers map[string]*Offer) error {
	if len(offers) == 0 {
		return nil
	}
	var team, owner, author string
	err := tx.row(ctx, `SELECT team_id, name, COALESCE(`+publisherOf(`$1`)+`, team_id) FROM deployments WHERE id = $1`, deploymentID).Scan(&team, &owner, &author)
	for instance, offer := range offers {
		if err != nil {
			break
		} else if offer == nil {
			err = dropOffer(ctx, tx, instance)
			continue
		}
		l := newListing(instance, team, owner, *offer)
		if l.share == plan.ShareAll && author != team { // or else the publisher could read what the orderer has typed
			l.share = plan.ShareTeam
		}
		err = tx.exec(ctx, `INSERT INTO inventory (id, team_id, deployment_id, name, type, share, pool, withdrawn) VALUES ($1, $2, $3, $4, $5, $6, $7, FALSE)
			ON CONFLICT (id) DO UPDATE SET name = excluded.name, share = excluded.share, pool = excluded.pool`,
			instance, team, deploymentID, offer.Name, offer.Type, l.share, offer.Pool)
		if err == nil {
			err = l.put(ctx, tx)
		}
	}
	return err
}

func dropOffer(ctx context.Context, tx conn, member string) error {
	return tx.exec(ctx, `DELETE FROM inventory WHERE id = $1`, member)
}
