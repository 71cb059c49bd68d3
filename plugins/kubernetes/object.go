package main

import "strings"

// An object is decoded JSON. What it lacks reads as empty.
type object map[string]any

func (o object) at(path ...string) any {
	var v any = map[string]any(o)
	for _, name := range path {
		fields, _ := v.(map[string]any)
		v = fields[name]
	}
	return v
}

func (o object) part(path ...string) object {
	fields, _ := o.at(path...).(map[string]any)
	return fields
}

func (o object) text(path ...string) string {
	text, _ := o.at(path...).(string)
	return text
}

func (o object) number(path ...string) int {
	number, _ := o.at(path...).(float64)
	return int(number)
}

func (o object) list(path ...string) (objects []object) {
	items, _ := o.at(path...).([]any)
	for _, item := range items {
		fields, _ := item.(map[string]any)
		objects = append(objects, fields)
	}
	return objects
}

func (o object) String() string { return o.text("kind") + " " + o.text("metadata", "name") }

func (o object) owner() string { return o.text("metadata", "annotations", ownerAnnotation) }

func (o object) isBeingDeleted() bool { return o.text("metadata", "deletionTimestamp") != "" }

func (o object) group() string {
	if group, _, grouped := strings.Cut(o.text("apiVersion"), "/"); grouped {
		return group
	}
	return ""
}

// kind has the group, as in apps/Deployment, since a custom kind may have the name of one of Kubernetes' own.
func (o object) kind() string { return strings.TrimPrefix(o.group()+"/"+o.text("kind"), "/") }

const definitionKind = "apiextensions.k8s.io/CustomResourceDefinition"

// Objects are deleted tier by tier.
const (
	// customTier goes while the operators that see to its finalizers still run.
	customTier = iota
	plainTier
	// holderTier has the objects with which Kubernetes deletes all that is in them.
	holderTier
)

func (o object) tier() int {
	switch group := o.group(); {
	case o.kind() == "Namespace" || o.kind() == definitionKind:
		return holderTier
	case strings.Contains(group, ".") && !strings.HasSuffix(group, ".k8s.io"):
		return customTier
	}
	return plainTier
}
