package store

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
)

// maxParameters bounds those of one statement.
const maxParameters = 400

// AddRows stores some that Snapshot.EachRows gave.
func (r *Restoration) AddRows(ctx context.Context, rows Rows) error {
	i := slices.IndexFunc(r.tables, func(t table) bool { return t.name == rows.Table })
	if i < 0 || !slices.Equal(r.tables[i].columnNames(), rows.Columns) {
		return fmt.Errorf("its table %q is not that of format %d", rows.Table, r.format)
	}
	for batch := range slices.Chunk(rows.Values, maxParameters/len(rows.Columns)) {
		if err := r.insert(ctx, r.tables[i], batch); err != nil {
			return fmt.Errorf("the table %s: %w", rows.Table, err)
		}
	}
	return nil
}

func (r *Restoration) insert(ctx context.Context, t table, rows [][][]byte) error {
	var tuples []string
	var args []any
	for _, row := range rows {
		if len(row) != len(t.columns) {
			return fmt.Errorf("a row has %d values", len(row))
		}
		places := make([]string, len(row))
		for i, text := range row {
			value, err := r.value(t.columns[i], text)
			if err != nil {
				return err
			}
			args = append(args, value)
			places[i] = "$" + strconv.Itoa(len(args))
		}
		tuples = append(tuples, strings.Join(places, ", "))
	}
	return r.tx.exec(ctx, `INSERT INTO `+quoted(t.name)+` (`+quoted(t.columnNames()...)+`) VALUES (`+strings.Join(tuples, "), (")+`)`, args...)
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
