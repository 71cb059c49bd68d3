package main

import (
	"errors"
	"fmt"
)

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

func (o object) condition(kind string) object {
	for _, condition := range o.list("status", "conditions") {
		if condition.text("type") == kind {
			return condition
		}
	}
	return nil
}

// waitsFor says why a live object is not ready, or gives "". An error means that it never will be.
func (o object) waitsFor() (string, error) {
	kind, status := o.text("kind"), o.part("status")
	isWorkload := kind == "Deployment" || kind == "StatefulSet" || kind == "DaemonSet"
	if o == nil {
		return "", errors.New("it is gone")
	}
	if (isWorkload || status["observedGeneration"] != nil) && status.number("observedGeneration") < o.number("metadata", "generation") {
		return "has not been seen by its controller", nil
	}
	count := func(wanted int, fields ...string) string {
		for _, field := range fields {
			if status.number(field) != wanted {
				return fmt.Sprintf("has %s %d, not %d", field, status.number(field), wanted)
			}
		}
		return ""
	}
	switch kind {
	case "Deployment":
		if progress := o.condition("Progressing"); progress.text("reason") == "ProgressDeadlineExceeded" {
			return "", errors.New(progress.text("message"))
		}
		return count(o.number("spec", "replicas"), "updatedReplicas", "replicas", "availableReplicas"), nil
	case "StatefulSet":
		rolling := o.text("spec", "updateStrategy", "type") == "RollingUpdate" && o.number("spec", "updateStrategy", "rollingUpdate", "partition") == 0
		if rolling && status.text("updateRevision") != status.text("currentRevision") {
			return "is being rolled out", nil
		}
		return count(o.number("spec", "replicas"), "readyReplicas"), nil
	case "DaemonSet":
		return count(status.number("desiredNumberScheduled"), "updatedNumberScheduled", "numberAvailable"), nil
	case "Job":
		if failed := o.condition("Failed"); failed.text("status") == "True" {
			return "", errors.New("it has failed: " + failed.text("message"))
		} else if o.condition("Complete").text("status") != "True" {
			return "is not complete", nil
		}
	case "Pod":
		if status.text("phase") == "Failed" {
			return "", errors.New("it has failed: " + status.text("message"))
		} else if status.text("phase") != "Succeeded" && o.condition("Ready").text("status") != "True" {
			return "is not ready", nil
		}
		return "", nil
	}
	for _, name := range []string{"Ready", "Available", "Established"} {
		if condition := o.condition(name); condition != nil && condition.text("status") != "True" {
			return fmt.Sprintf("is not %s: %s", name, condition.text("message")), nil
		}
	}
	return "", nil
}
