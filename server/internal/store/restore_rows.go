package store

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"libretto/core/plan"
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

// Halted names, by their deployments, what a restored copy has been kept from doing by itself.
type Halted struct{ Runs, Notifications, Checks []string }

// Halt follows Unlock. It leaves nothing that a server would act on unasked: unfinished runs become
// those of a command that has died, notifications are dropped, and checks wait for the next run.
func (r *Restoration) Halt(ctx context.Context) (h Halted, err error) {
	names := func(change string) (list []string) {
		var ids []string
		if err == nil {
			ids, err = collect(ctx, r.tx, oneColumn, change)
		}
		slices.Sort(ids)
		for _, id := range slices.Compact(ids) {
			if list = append(list, ""); err == nil {
				err = r.tx.row(ctx, `SELECT name FROM deployments WHERE id = $1`, id).Scan(&list[len(list)-1])
			}
		}
		slices.Sort(list)
		return list
	}
	h.Runs = names(`UPDATE runs SET unattended = FALSE WHERE finished IS NULL RETURNING deployment_id`)
	h.Notifications = names(`DELETE FROM notifications RETURNING deployment_id`)
	h.Checks = names(`UPDATE deployments SET next_check = NULL WHERE next_check IS NOT NULL AND status <> 'deleted' RETURNING id`)
	return h, err
}

// AmendRecords follows Unlock. It gives each record of each deployment to amend, and stores those that it reports changed.
func (r *Restoration) AmendRecords(ctx context.Context, amend func(deployment string, record *plan.Record) bool) error {
	return r.rewriteRecords(ctx, func(deployment string, text []byte) ([]byte, error) {
		var record plan.Record
		if err := json.Unmarshal(text, &record); err != nil || !amend(deployment, &record) {
			return text, err
		}
		return json.Marshal(&record)
	})
}

// ReplaceInRecords follows Unlock. It replaces texts in the JSON of each record.
func (r *Restoration) ReplaceInRecords(ctx context.Context, texts *strings.Replacer) error {
	return r.rewriteRecords(ctx, func(_ string, text []byte) ([]byte, error) { return []byte(texts.Replace(string(text))), nil })
}

func (r *Restoration) rewriteRecords(ctx context.Context, rewrite func(deployment string, text []byte) ([]byte, error)) error {
	type stored struct {
		instance string
		sealed   []byte
	}
	deployments, err := collect(ctx, r.tx, func(d *Deployment) []any { return []any{&d.ID, &d.Name} }, `SELECT id, name FROM deployments WHERE status <> 'deleted'`)
	for _, d := range deployments {
		records, err := collect(ctx, r.tx, func(s *stored) []any { return []any{&s.instance, &s.sealed} },
			`SELECT instance, sealed FROM deployment_records WHERE deployment_id = $1`, d.ID)
		for i := 0; i < len(records) && err == nil; i++ {
			before, damaged := r.store.box.UnsealBytes(records[i].sealed)
			if damaged != nil { // it is copied as it is, and must not cost the rest
				continue
			}
			var after []byte
			after, err = rewrite(d.Name, before)
			if err == nil && !bytes.Equal(before, after) {
				err = r.tx.exec(ctx, `UPDATE deployment_records SET sealed = $3 WHERE deployment_id = $1 AND instance = $2`, d.ID, records[i].instance, r.store.box.SealBytes(after))
			}
		}
		if err != nil {
			return err
		}
	}
	return err
}
