package main

import (
	"errors"
	"fmt"
)

func (o object) condition(kind string) object {
	for _, condition := range o.list("status", "conditions") {
		if condition.text("type") == kind {
			return condition
		}
	}
	return nil
}

func (o object) holds(condition string) bool { return o.condition(condition).text("status") == "True" }

// waitsFor says why a live object is not ready, or gives "". An error means that it never will be.
// The rules are those of "kubectl rollout status" and of kstatus, but a Job must also be complete.
func (o object) waitsFor() (string, error) {
	kind, status := o.kind(), o.part("status")
	isWorkload := kind == "apps/Deployment" || kind == "apps/StatefulSet" || kind == "apps/DaemonSet" || kind == "apps/ReplicaSet"
	_, counted := status["observedGeneration"].(float64) // some controllers put a text there
	switch {
	case o == nil || o.isBeingDeleted():
		return "", errors.New("it has been deleted")
	case (isWorkload || counted) && status.number("observedGeneration") < o.number("metadata", "generation"):
		return "has not been seen by its controller", nil
	case kind == "apps/Deployment" && o.condition("Progressing").text("reason") == "ProgressDeadlineExceeded":
		return "", errors.New(o.condition("Progressing").text("message"))
	case isWorkload:
		return o.rollOut(), nil
	case kind == "batch/Job" && o.holds("Failed"):
		return "", errors.New("it has failed: " + o.condition("Failed").text("message"))
	case kind == "batch/Job" && !o.holds("Complete") && o.at("spec", "suspend") != true:
		return "is not complete", nil
	case kind == "Pod" && status.text("phase") == "Failed":
		return "", errors.New("it has failed: " + status.text("message"))
	case kind == "Pod" && status.text("phase") == "Succeeded":
		return "", nil
	case kind == "Pod" && !o.holds("Ready"):
		return "is not ready", nil
	case kind == definitionKind && o.condition("NamesAccepted").text("status") == "False":
		return "", errors.New(o.condition("NamesAccepted").text("message"))
	case kind == definitionKind && !o.holds("Established"):
		return "is not Established", nil
	case o.holds("Stalled"):
		return "", errors.New("it has stalled: " + o.condition("Stalled").text("message"))
	case o.holds("Reconciling"):
		return "is Reconciling: " + o.condition("Reconciling").text("message"), nil
	}
	for _, name := range []string{"Ready", "Available", "Established"} {
		if condition := o.condition(name); condition != nil && !o.holds(name) {
			return fmt.Sprintf("is not %s: %s", name, condition.text("message")), nil
		}
	}
	return "", nil
}

// rollOut says how far the pods of a workload are from what is wanted, or gives "".
func (o object) rollOut() string {
	status, wanted := o.part("status"), o.number("spec", "replicas")
	ready, updated, wantedUpdated := "availableReplicas", "updatedReplicas", wanted
	switch o.kind() {
	case "apps/DaemonSet":
		ready, updated, wanted = "numberAvailable", "updatedNumberScheduled", status.number("desiredNumberScheduled")
		wantedUpdated = wanted
	case "apps/StatefulSet":
		ready, wantedUpdated = "readyReplicas", wanted-o.number("spec", "updateStrategy", "rollingUpdate", "partition")
	}
	// Nothing replaces the old pods of these.
	if o.kind() == "apps/ReplicaSet" || o.text("spec", "updateStrategy", "type") == "OnDelete" || o.at("spec", "paused") == true {
		wantedUpdated = 0
	}
	switch {
	case status.number(updated) < wantedUpdated:
		return fmt.Sprintf("has %s %d, not %d", updated, status.number(updated), wantedUpdated)
	case status.number("replicas") > wanted && o.at("spec", "paused") != true:
		return fmt.Sprintf("has replicas %d, not %d", status.number("replicas"), wanted)
	case status.number(ready) < wanted:
		return fmt.Sprintf("has %s %d, not %d", ready, status.number(ready), wanted)
	}
	return ""
}
