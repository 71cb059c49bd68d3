package store

import (
	"database/sql/driver"
	"fmt"

	"libretto/server/internal/secrets"
)

// Box gives what encrypts all that is stored.
func (s *Store) Box() *secrets.Box { return s.box }

// sealed is a document that is encrypted. Scanning NULL leaves the value alone.
type sealed struct {
	box   *secrets.Box
	value any
}

func (s sealed) Value() (driver.Value, error) { return s.box.Seal(s.value) }

func (s sealed) Scan(column any) error {
	switch data := column.(type) {
	case nil:
		return nil
	case []byte:
		return s.box.Unseal(data, s.value)
	}
	return fmt.Errorf("a sealed column holds a %T", column)
}
