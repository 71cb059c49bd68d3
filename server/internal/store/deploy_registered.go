package store

import (
	"context"
	"fmt"

	"libretto/server/internal/wire"
)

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
		return newListing(id, teamID, "", offer).put(ctx, tx)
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
		if err := reshelve(ctx, tx, id, sharing.Share); err != nil {
			return err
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
		return dropOffer(ctx, tx, id)
	})
}
