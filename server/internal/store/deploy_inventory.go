package store

import (
	"context"
	"fmt"

	"libretto/core/plan"
	"libretto/server/internal/wire"
)

// Offer is what the inventory knows of a node, or of a registered resource, without opening its record.
type Offer struct {
	Name, Type, Share string
	Pool              bool
	// Keys are what it can be searched by, and Rank orders it among its owner's others.
	Keys []string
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

const selectMembers = `SELECT i.id, i.name, i.type, i.share, i.pool, COALESCE(d.name, ''), i.team_id, k.rank, COALESCE(i.sealed, r.sealed),
	EXISTS (SELECT 1 FROM loans WHERE member = i.id)
	FROM inventory_keys k JOIN inventory i ON i.id = k.member LEFT JOIN deployments d ON d.id = i.deployment_id
	LEFT JOIN deployment_records r ON r.deployment_id = i.deployment_id AND r.instance = i.id`

func memberColumns(m *Member) []any {
	return []any{&m.ID, &m.Name, &m.Type, &m.Share, &m.Pool, &m.Deployment, &m.Team, &m.Rank, &m.Sealed, &m.Lent}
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

// publisherOfOwner is the id of the team that has published what the deployment d runs, or NULL.
const publisherOfOwner = `(SELECT s.team_id FROM runs JOIN service_versions v ON v.tree_id = runs.tree_id
	JOIN services s ON s.id = v.service_id WHERE runs.id = d.run_id)`

// Available lists, after a rank, the members with a key that a deployment could borrow: its team's own, or the foreign ones.
// Every member has the key "".
func (s *Store) Available(ctx context.Context, b Borrower, key, afterRank string, foreign bool, limit int) ([]Member, error) {
	args := []any{b.Team, b.Deployment, key, afterRank, limit}
	parameter := func(arg string) string {
		args = append(args, arg)
		return fmt.Sprintf("$%d", len(args))
	}
	allowed := `i.team_id = $1 AND i.share <> 'none'`
	if foreign {
		lenders := `i.deployment_id IS NULL`
		for _, team := range b.Trusted {
			lenders += ` OR i.team_id = (SELECT id FROM teams WHERE folded = ` + parameter(fold(team)) + `)`
		}
		allowed = `i.team_id <> $1 AND i.share = 'all' AND (` + lenders + `)`
	} else if b.Publisher != "" {
		allowed += ` AND (i.share = 'all' OR ` + publisherOfOwner + ` = ` + parameter(b.Publisher) + `)`
	}
	return collect(ctx, s.read, memberColumns, selectMembers+` WHERE k.key = $3 AND k.rank > $4 AND NOT i.withdrawn AND `+allowed+`
		AND (i.deployment_id IS NULL OR i.deployment_id <> $2)
		AND NOT (i.pool AND EXISTS (SELECT 1 FROM loans WHERE member = i.id AND borrower <> $2))
		ORDER BY k.rank LIMIT $5`, args...)
}

// CountKey counts the members that have a key, up to a limit.
func (s *Store) CountKey(ctx context.Context, key string, limit int) (n int, err error) {
	err = s.read.row(ctx, `SELECT COUNT(*) FROM (SELECT 1 FROM inventory_keys WHERE key = $1 LIMIT $2) AS found`, key, limit).Scan(&n)
	return n, err
}

// Member returns a node of the inventory. Who may see it is for the caller to check.
func (s *Store) Member(ctx context.Context, id string) (m Member, err error) {
	err = s.read.row(ctx, selectMembers+` WHERE k.member = $1 AND k.key = ''`, id).Scan(memberColumns(&m)...)
	return m, notFound(err, "the node of the inventory")
}

// Inventory lists a team's own members, and those that are shared with it.
func (s *Store) Inventory(ctx context.Context, teamID string, page Page) (wire.InventoryList, error) {
	rows, err := collect(ctx, s.read, memberColumns, selectMembers+` WHERE k.key = '' AND k.rank > $2 AND (i.team_id = $1 OR i.share = 'all')
		ORDER BY k.rank LIMIT $3`, teamID, page.After, page.Limit+1)
	rows, next := trim(rows, page, func(m Member) string { return m.Rank })
	list := wire.InventoryList{Items: []wire.InventoryItem{}, Next: next}
	for _, m := range rows {
		if m.Borrowers, m.Foreign = []string{}, m.Team != teamID; err == nil && m.Lent && !m.Foreign {
			m.Borrowers, err = borrowers(ctx, s.read, m.ID)
		}
		list.Items = append(list.Items, m.InventoryItem)
	}
	return list, err
}

// Register adds a resource that no deployment has made.
func (s *Store) Register(ctx context.Context, teamID string, offer Offer, sealed []byte) (wire.InventoryItem, error) {
	id := newID()
	item := wire.InventoryItem{ID: id, Name: offer.Name, Type: offer.Type, Share: offer.Share, Pool: offer.Pool, Borrowers: []string{}}
	return item, s.write(ctx, func(tx conn) error {
		added, err := tx.change(ctx, `INSERT INTO inventory (id, team_id, name, type, share, pool, withdrawn, sealed)
			VALUES ($1, $2, $3, $4, $5, $6, FALSE, $7) ON CONFLICT DO NOTHING`, id, teamID, offer.Name, offer.Type, offer.Share, offer.Pool, sealed)
		if err != nil {
			return err
		} else if !added {
			return ConflictError(fmt.Sprintf("a resource named %q is registered already", offer.Name))
		}
		return putKeys(ctx, tx, id, "", offer)
	})
}

func registered(ctx context.Context, c conn, teamID, name string) (id string, err error) {
	err = c.row(ctx, `SELECT id FROM inventory WHERE team_id = $1 AND name = $2 AND deployment_id IS NULL`, teamID, name).Scan(&id)
	return id, notFound(err, fmt.Sprintf("a registered resource named %q", name))
}

// Share changes how a registered resource is lent. Its borrowers keep it.
func (s *Store) Share(ctx context.Context, teamID, name string, sharing wire.Sharing) error {
	return s.write(ctx, func(tx conn) error {
		id, err := registered(ctx, tx, teamID, name)
		if err != nil {
			return err
		}
		names, err := borrowers(ctx, tx, id)
		if err != nil {
			return err
		} else if sharing.Pool && len(names) > 1 {
			return errCrowded(name, names)
		}
		return tx.exec(ctx, `UPDATE inventory SET share = $2, pool = $3 WHERE id = $1`, id, sharing.Share, sharing.Pool)
	})
}

// Unregister removes a registered resource, unless it is in use.
func (s *Store) Unregister(ctx context.Context, teamID, name string) error {
	return s.write(ctx, func(tx conn) error {
		id, err := registered(ctx, tx, teamID, name)
		if err != nil {
			return err
		}
		if err := withdraw(ctx, tx, id); err != nil {
			return err
		}
		return tx.exec(ctx, `DELETE FROM inventory WHERE id = $1`, id)
	})
}

// putOffer lists a deployment's node under its instance or, with no offer, takes it off the list.
func putOffer(ctx context.Context, tx conn, deploymentID, instance string, offer *Offer) error {
	if offer == nil {
		return tx.exec(ctx, `DELETE FROM inventory WHERE id = $1`, instance)
	}
	var team, owner, author string
	err := tx.row(ctx, `SELECT team_id, name, COALESCE(`+publisherOfOwner+`, team_id) FROM deployments d WHERE id = $1`, deploymentID).Scan(&team, &owner, &author)
	if err != nil {
		return err
	}
	share := offer.Share
	if share == plan.ShareAll && author != team { // or else the publisher could read what the orderer has typed
		share = plan.ShareTeam
	}
	err = tx.exec(ctx, `INSERT INTO inventory (id, team_id, deployment_id, name, type, share, pool, withdrawn) VALUES ($1, $2, $3, $4, $5, $6, $7, FALSE)
		ON CONFLICT (id) DO UPDATE SET name = excluded.name, share = excluded.share, pool = excluded.pool`,
		instance, team, deploymentID, offer.Name, offer.Type, share, offer.Pool)
	if err != nil {
		return err
	}
	return putKeys(ctx, tx, instance, owner, *offer)
}

func putKeys(ctx context.Context, tx conn, member, owner string, offer Offer) error {
	err := tx.exec(ctx, `DELETE FROM inventory_keys WHERE member = $1`, member)
	for _, key := range append([]string{""}, offer.Keys...) {
		if err == nil {
			err = tx.exec(ctx, `INSERT INTO inventory_keys (key, rank, member) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
				key, owner+" "+offer.Rank+" "+member, member)
		}
	}
	return err
}
