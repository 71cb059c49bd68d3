package store

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"time"

	"libretto/server/internal/secrets"
)

func oneColumn(text *string) []any { return []any{text} }

func oneBlob(data *[]byte) []any { return []any{data} }

// document stores a value as JSON text, or scans that into a pointer.
type document struct{ value any }

func (d document) Value() (driver.Value, error) {
	text, err := json.Marshal(d.value)
	return string(text), err
}

func (d document) Scan(column any) error {
	var text sql.NullString
	if err := text.Scan(column); err != nil {
		return err
	}
	return json.Unmarshal([]byte(text.String), d.value)
}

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

// instant scans a stored time.
type instant struct{ into *time.Time }

func (i instant) Scan(column any) error {
	var milliseconds sql.NullInt64
	if err := milliseconds.Scan(column); err != nil || !milliseconds.Valid {
		return err
	}
	*i.into = time.UnixMilli(milliseconds.Int64).UTC()
	return nil
}

// optionalInstant scans a stored time that may be NULL.
type optionalInstant struct{ into **time.Time }

func (i optionalInstant) Scan(column any) error {
	if column == nil {
		return nil
	}
	*i.into = new(time.Time)
	return instant{*i.into}.Scan(column)
}

// microInstant scans a time that is stored in microseconds.
type microInstant struct{ into *time.Time }

func (i microInstant) Scan(column any) error {
	microseconds, ok := column.(int64)
	if !ok {
		return fmt.Errorf("a %T is not a time", column)
	}
	*i.into = time.UnixMicro(microseconds).UTC()
	return nil
}
