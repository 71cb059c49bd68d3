package main

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
)

// prune deletes the node's objects, but for those at some addresses.
func (c *cluster) prune(keep []string) error {
	var tiers [holderTier + 1]map[string]object // by record
	for record, address := range maps.Clone(c.step.Kept) {
		if !strings.HasPrefix(record, recordPrefix) || slices.Contains(keep, address) {
			continue
		}
		live, err := c.recorded(record, address)
		if err == nil && live.owner() != c.step.Instance {
			live, err = nil, c.step.Own(record, "")
		}
		if err != nil {
			return fmt.Errorf("%s: %w", record, err)
		} else if live == nil {
			continue
		}
		if tiers[live.tier()] == nil {
			tiers[live.tier()] = map[string]object{}
		}
		tiers[live.tier()][record] = live
	}
	for _, tier := range tiers {
		if err := c.deleteAll(tier); err != nil {
			return err
		}
	}
	return nil
}

// recorded gives the object of a record, or nil. If the cluster has since withdrawn the version in its
// address, as an upgrade may, the object is there under another, which is then recorded.
func (c *cluster) recorded(record, address string) (object, error) {
	live, err := c.get(address)
	parts := versioned.FindStringSubmatch(address)
	if live != nil || err != nil || parts == nil {
		return live, err
	}
	group, err := c.get(parts[1])
	for _, version := range group.list("versions") {
		address = parts[1] + "/" + version.text("version") + parts[2]
		if live, err := c.get(address); err != nil {
			return nil, err
		} else if live != nil {
			return live, c.step.Own(record, address)
		}
	}
	return nil, err
}

// versioned cuts an object's address around the version of its group.
var versioned = regexp.MustCompile(`^(.*?/apis/[^/]+)/v[0-9][^/]*(/.*)$`)

// deleteAll asks for every deletion before it waits for any, since a claim, for one, lasts as long as its pods.
func (c *cluster) deleteAll(objects map[string]object) error {
	records := slices.Sorted(maps.Keys(objects))
	for _, step := range []func(string, object) error{c.delete, c.awaitEnd} {
		for _, record := range records {
			if err := step(c.step.Kept[record], objects[record]); err != nil {
				return fmt.Errorf("%s cannot be deleted: %w", objects[record], err)
			}
		}
	}
	for _, record := range records {
		if err := c.step.Own(record, ""); err != nil {
			return err
		}
	}
	return nil
}

// delete leaves an object where it is if something else would go with it.
func (c *cluster) delete(address string, live object) error {
	if live.isBeingDeleted() {
		return nil
	}
	uid := live.text("metadata", "uid")
	occupant, err := c.occupant(live)
	if refused, ok := errors.AsType[refusal](err); ok && refused.status == 403 {
		occupant = "what cannot be seen (" + refused.message + ")"
	} else if err != nil {
		return err
	}
	if occupant != "" {
		c.step.Logf("Left %s in the cluster, as deleting it would also delete %s", live, occupant)
		change := map[string]any{"metadata": map[string]any{"uid": uid, "annotations": map[string]any{ownerAnnotation: nobody}}}
		_, err := c.send("PATCH", address+"?fieldManager="+fieldManager, "application/merge-patch+json", change)
		return err
	}
	options := map[string]any{"propagationPolicy": "Background", "preconditions": map[string]any{"uid": uid}}
	if _, err = c.send("DELETE", address, "application/json", options); err == nil {
		c.step.Logf("Deleted %s", live)
	}
	return err
}

// awaitEnd waits for the finalizers of an object, if that is being deleted.
func (c *cluster) awaitEnd(address string, o object) error {
	for polls := 1; ; polls++ {
		live, err := c.get(address)
		if err != nil || !live.isBeingDeleted() || live.text("metadata", "uid") != o.text("metadata", "uid") {
			return err
		}
		if polls == 8 {
			c.step.Logf("Waiting for the finalizers of %s", o)
		}
		time.Sleep(pause)
	}
}
