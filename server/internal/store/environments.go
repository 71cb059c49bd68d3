package store

import (
	"context"
	"fmt"
)

// Environment returns a sealed environment.
func (s *Store) Environment(ctx context.Context, name string) (sealed []byte, err error) {
	err = s.read.row(ctx, `SELECT sealed FROM environments WHERE name = $1`, name).Scan(&sealed)
	return sealed, notFound(err, fmt.Sprintf("an environment named %q", name))
}

// Environments returns all the sealed environments, ordered by name.
func (s *Store) Environments(ctx context.Context) ([][]byte, error) {
	return collect(ctx, s.read, oneBlob, `SELECT sealed FROM environments ORDER BY name`)
}

// SaveEnvironment adds or replaces an environment that is for the given teams.
func (s *Store) SaveEnvironment(ctx context.Context, name string, teams []string, sealed []byte) error {
	return s.write(ctx, func(tx conn) error {
		for _, team := range teams {
			var exists bool
			if err := tx.row(ctx, `SELECT EXISTS (SELECT 1 FROM teams WHERE id = $1)`, team).Scan(&exists); err != nil {
				return err
			} else if !exists {
				return invalid("there is no team with the id %q", team)
			}
		}
		return tx.exec(ctx, `INSERT INTO environments (name, sealed) VALUES ($1, $2)
			ON CONFLICT (name) DO UPDATE SET sealed = excluded.sealed`, name, sealed)
	})
}

// DeleteEnvironment removes an environment. InUse is given the name and the sealed terms of each
// deployment, and can refuse.
func (s *Store) DeleteEnvironment(ctx context.Context, name string, inUse func(deployment string, sealed []byte) error) error {
	return s.write(ctx, func(tx conn) error {
		orders, err := collect(ctx, tx, func(o *Order) []any { return []any{&o.Name, &o.Sealed} },
			`SELECT d.name, r.sealed FROM deployments d JOIN runs r ON r.id = d.run_id WHERE d.status <> 'deleted'`)
		if err != nil {
			return err
		}
		for _, order := range orders {
			if err := inUse(order.Name, order.Sealed); err != nil {
				return err
			}
		}
		return tx.deleteNamed(ctx, "environments", "an environment", name)
	})
}

func (c conn) deleteNamed(ctx context.Context, table, what, name string) error {
	found, err := c.change(ctx, `DELETE FROM `+table+` WHERE name = $1`, name)
	if err == nil && !found {
		return fmt.Errorf("%s named %q was %w", what, name, ErrNotFound)
	}
	return err
}
