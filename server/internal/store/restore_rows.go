package store

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
)

// AddRows stores some that Snapshot.EachRows gave.
func (r *Restoration) AddRows(ctx context.Context, rows Rows) error {
	i := slices.IndexFunc(r.tables, func(t table) bool { return t.name == rows.Table })
	if i < 0 || !slices.Equal(r.tables[i].columnNames(), rows.Columns) {
		return fmt.Errorf("its table %q is not that of format %d", rows.Table, r.format)
	}
	if err := r.insert(ctx, r.tables[i], rows.Values); err != nil {
		return fmt.Errorf("the table %s: %w", rows.Table, err)
	}
	return nil
}

func (r *Restoration) insert(ctx context.Context, t table, rows [][][]byte) (err error) {
	values := make([][]any, len(rows))
	for i, row := range rows {
		if len(row) != len(t.columns) {
			return fmt.Errorf("a row has %d values", len(row))
		}
		values[i] = make([]any, len(row))
		for j, text := range row {
			if values[i][j], err = r.value(t.columns[j], text); err != nil {
				return err
			}
		}
	}
	return r.tx.insert(ctx, t.name, t.columnNames(), values)
}

func (r *Restoration) value(c column, text []byte) (any, error) {
	switch {
	case text == nil:
		return nil, nil
	case c.name == blobColumn && len(text) > 0:
		return r.store.folder + "/" + path.Base(string(text)), nil
	case c.kind == "TEXT":
		return string(text), nil
	case c.kind == "BIGINT":
		return strconv.ParseInt(string(text), 10, 64)
	case c.kind == "BOOLEAN":
		return strconv.ParseBool(string(text))
	case c.kind == "BYTEA":
		return text, nil
	}
	return nil, fmt.Errorf("the column %s is of the type %s, which cannot be restored", c.name, c.kind)
}
