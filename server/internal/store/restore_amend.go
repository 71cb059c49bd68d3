package store

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"libretto/core/plan"
)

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
	return r.eachDeployment(ctx, func(d Deployment) error {
		return r.reseal(ctx, "deployment_records", "instance", d.ID, func(text []byte) ([]byte, error) {
			var record plan.Record
			if err := json.Unmarshal(text, &record); err != nil || !amend(d.Name, &record) {
				return text, err
			}
			return json.Marshal(&record)
		})
	})
}

// Replace follows Unlock. It replaces texts in the JSON of the deployments' records, inputs and outputs.
func (r *Restoration) Replace(ctx context.Context, texts *strings.Replacer) error {
	replace := func(text []byte) ([]byte, error) { return []byte(texts.Replace(string(text))), nil }
	return r.eachDeployment(ctx, func(d Deployment) error {
		var report string
		if err := r.tx.row(ctx, `SELECT report FROM runs WHERE id = $1`, d.Run).Scan(&report); err != nil {
			return err
		}
		if err := r.tx.exec(ctx, `UPDATE runs SET report = $2 WHERE id = $1`, d.Run, texts.Replace(report)); err != nil {
			return err
		}
		if err := r.reseal(ctx, "runs", "id", d.ID, replace); err != nil {
			return err
		}
		return r.reseal(ctx, "deployment_records", "instance", d.ID, replace)
	})
}

func (r *Restoration) eachDeployment(ctx context.Context, visit func(Deployment) error) error {
	all, err := collect(ctx, r.tx, deploymentColumns, selectDeployments+` WHERE d.status <> 'deleted'`)
	for i := 0; i < len(all) && err == nil; i++ {
		err = visit(all[i])
	}
	return err
}

// reseal rewrites what a deployment's rows of a table have sealed. The column id tells them apart.
func (r *Restoration) reseal(ctx context.Context, table, id, deploymentID string, rewrite func(text []byte) ([]byte, error)) error {
	type stored struct {
		id     string
		sealed []byte
	}
	rows, err := collect(ctx, r.tx, func(s *stored) []any { return []any{&s.id, &s.sealed} },
		`SELECT `+id+`, sealed FROM `+table+` WHERE deployment_id = $1`, deploymentID)
	for i := 0; i < len(rows) && err == nil; i++ {
		before, damaged := r.store.box.UnsealBytes(rows[i].sealed)
		if damaged != nil { // it is copied as it is, and must not cost the rest
			continue
		}
		var after []byte
		if after, err = rewrite(before); err == nil && !bytes.Equal(before, after) {
			err = r.tx.exec(ctx, `UPDATE `+table+` SET sealed = $3 WHERE deployment_id = $1 AND `+id+` = $2`, deploymentID, rows[i].id, r.store.box.SealBytes(after))
		}
	}
	return err
}
