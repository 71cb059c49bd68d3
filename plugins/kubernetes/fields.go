package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// controllerWords are the parts of a field manager's name that tell a controller from a person's tool.
var controllerWords = []string{"controller", "operator", "autoscaler", "injector"}

// leaveControlled drops from an object the fields that a controller has taken over, such as the
// replicas of a Deployment that is scaled automatically.
func (c *cluster) leaveControlled(o, live object) {
	entries := live.list("metadata", "managedFields")
	var ours object
	for _, entry := range entries {
		if entry.text("manager") == fieldManager && entry.text("operation") == "Apply" {
			ours = entry.part("fieldsV1")
		}
	}
	for _, entry := range entries {
		manager := entry.text("manager")
		if slices.Contains(c.LeaveTo, manager) || slices.ContainsFunc(controllerWords, func(word string) bool { return strings.Contains(manager, word) }) {
			drop(map[string]any(o), entry.part("fieldsV1"), ours, nil)
		}
	}
}

// drop removes the leaves of a field set that are not also in ours. In such a set "f:NAME" is a field,
// and "k:KEYS" the item of a list that has those keys, which stay.
func drop(v any, theirs, ours object, keys map[string]any) {
	for entry := range theirs {
		if name, isField := strings.CutPrefix(entry, "f:"); isField {
			fields, _ := v.(map[string]any)
			if len(theirs.part(entry)) > 0 {
				drop(fields[name], theirs.part(entry), ours.part(entry), nil)
			} else if ours[entry] == nil && keys[name] == nil {
				delete(fields, name)
			}
			continue
		}
		var itemKeys map[string]any
		if text, isItem := strings.CutPrefix(entry, "k:"); !isItem || json.Unmarshal([]byte(text), &itemKeys) != nil {
			continue
		}
		items, _ := v.([]any)
		for _, item := range items {
			if fields, _ := item.(map[string]any); hasKeys(fields, itemKeys) {
				drop(item, theirs.part(entry), ours.part(entry), itemKeys)
			}
		}
	}
}

// hasKeys lets an item leave out a key that has a default, such as a port's protocol.
func hasKeys(item, keys map[string]any) bool {
	for name, key := range keys {
		if item[name] != nil && fmt.Sprint(item[name]) != fmt.Sprint(key) {
			return false
		}
	}
	return true
}
