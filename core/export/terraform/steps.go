package terraform

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"libretto/core/export"
	"libretto/core/export/operations"
	"libretto/core/plan"
	"libretto/core/value"
)

// A node is a terraform_data that waits for what the node waits for, and each of its operations is
// another, with a provisioner. A request lies in triggers_replace, as input is copied to an attribute
// that forgets which parts are sensitive.

func address(step *operations.Step) string { return "terraform_data." + step.Key }

func (w *writer) writeSteps() {
	for _, step := range slices.Concat(w.service.Deploy, w.service.Teardown) {
		if w.stepsOf[step.Node] = append(w.stepsOf[step.Node], step); step.Operation == "" {
			if w.begins[step.Node] = step; w.IsMapped(&w.Graph.Node(step.Node).Entity) {
				step.Key += "-begins" // its mapping may make a terraform_data of its name
			}
		}
		w.taken[address(step)] = step.Mapping.IsAbsent()
		if step.Request.Get("handler").Str() == operations.Tofu {
			w.modules[step.Node] = "module." + w.begins[step.Node].Key
		}
	}
	for _, step := range w.service.Deploy {
		after := w.addressesOf(step.After)
		switch w.addresses[step] = after; {
		case step.Operation == "":
			w.writeNode(step, after)
		case !step.Mapping.IsAbsent():
			if step.Operation == plan.Create {
				w.writeMapped(step, after)
			}
		case step.Request.Get("handler").Str() == operations.Tofu:
			if step.Operation != plan.Ready {
				w.writeModule(step, after)
			}
		default:
			w.writeOperation(step, after, false)
		}
	}
	w.writeRemovals()
}

func (w *writer) addressesOf(steps []*operations.Step) (all []string) {
	for _, step := range steps {
		all = append(all, w.addresses[step]...)
	}
	return sorted(all)
}

// writeNode writes the resource with which a node begins. When that is replaced, so are its operations.
func (w *writer) writeNode(step *operations.Step, after []string) {
	var triggers []string
	sum := sha256.New()
	for _, own := range w.stepsOf[step.Node] {
		if own.Request.IsAbsent() || own.Request.Get("handler").Str() == operations.Tofu {
			continue
		}
		sum.Write([]byte(w.expression(own.Place, own.Request)))
		for part := range export.Sources(own.Request) {
			if w.isEarlier(part, step) {
				triggers = append(triggers, w.expression(own.Place, part))
			}
		}
		triggers = append(triggers, "")
	}
	w.main.comment(step.Node + ", of type " + w.Graph.Node(step.Node).Type.Name)
	block := w.main.open("resource", "terraform_data", step.Key)
	if len(triggers) > 0 {
		triggers = append(slices.DeleteFunc(triggers, func(trigger string) bool { return trigger == "" }), fmt.Sprintf(`"%x"`, sum.Sum(nil)[:8]))
		block.set("triggers_replace", list(sorted(triggers)))
	}
	dependsOn(block, after)
	if len(triggers) > 0 && plan.IsProtected(w.Graph.Node(step.Node)) {
		protect(block, step, list(sorted(triggers)))
	}
	w.addresses[step] = []string{address(step)}
}

// protect makes an error of a change that would replace a node. Unlike prevent_destroy, it can be overruled without an edit.
func protect(block *body, step *operations.Step, triggers string) {
	lifecycle := block.open("lifecycle")
	lifecycle.set("ignore_changes", "[triggers_replace]")
	check := lifecycle.open("postcondition")
	check.set("condition", "self.triggers_replace == "+triggers)
	message := fmt.Sprintf("This change would replace %s, which is protected. To lose it and its data, add -replace=%s.", step.Node, address(step))
	check.set("error_message", literal(value.String(message)))
}

// isEarlier reports whether a value is there before a step of the deployment.
func (w *writer) isEarlier(v value.Value, step *operations.Step) bool {
	switch from := export.SourceOf(v).(type) {
	case operations.Output:
		return !from.Step.Operation.Removes() && from.Step.Index < step.Index
	case reference:
		return w.begins[from.node].Index < step.Index
	}
	return true
}

func (w *writer) writeOperation(step *operations.Step, after []string, destroys bool) {
	w.runs, w.addresses[step] = true, []string{address(step)}
	block := w.main.open("resource", "terraform_data", step.Key)
	request := step.Request.With("state", value.Unknown(nil).As(&value.Term{Source: reference{address: "var." + stateVariable}}))
	w.arguments(step.Place, block, export.Map("triggers_replace", request))
	dependsOn(block, after)
	provisioner := block.open("provisioner", "local-exec")
	if destroys {
		provisioner.set("when", "destroy")
	}
	provisioner.set("interpreter", `["python3", "-B"]`)
	provisioner.set("command", `"${path.module}/runner/operations.py"`)
	provisioner.set("environment", "{ REQUEST = jsonencode(self.triggers_replace), ANSWER = self.id }")
	causes := []string{address(w.begins[step.Node])}
	if target := w.begins[step.Target]; target != nil && (destroys || target.Index < step.Index) {
		causes = append(causes, address(target))
	}
	followOnly(block, causes...)
}

// followOnly has a resource keep its values until another is replaced.
func followOnly(block *body, causes ...string) {
	lifecycle := block.open("lifecycle")
	lifecycle.set("ignore_changes", "[triggers_replace]")
	lifecycle.set("replace_triggered_by", list(causes))
}

// writeRemovals writes the operations that run when their resources are destroyed, which is in the reverse
// order of dependency. A delete waits only for what it reads, so that a node that was begun is deleted too.
func (w *writer) writeRemovals() {
	later := map[*operations.Step][]*operations.Step{}
	for _, step := range w.service.Teardown {
		for _, first := range step.After {
			later[first] = append(later[first], step)
		}
	}
	made := map[plan.Address][]string{}
	for _, step := range w.service.Deploy {
		made[step.Address] = w.addresses[step]
	}
	if slices.ContainsFunc(w.service.Teardown, func(step *operations.Step) bool { return !step.Request.IsAbsent() }) {
		w.main.comment("These operations run when their resources are destroyed.")
	}
	for _, step := range slices.Backward(w.service.Teardown) {
		after := w.addressesOf(later[step])
		w.addresses[step] = after
		if handler := step.Request.Get("handler").Str(); step.IsNode() && w.natives[step.Node] != nil && (handler == "" || handler == operations.Tofu) {
			w.addresses[step] = w.orderRemoval(step.Node, after)
			continue
		} else if step.Request.IsAbsent() {
			continue
		}
		for part := range export.Sources(step.Request) {
			if output, _ := export.SourceOf(part).(operations.Output); output.Step != nil && output.Step.Operation.Removes() {
				w.Fail(step.Place, "its %s reads an output of %s, which is not there until it is being destroyed", step.Operation, output.Step.Operation)
			}
		}
		if step.Operation != plan.Delete {
			after = append(after, made[step.Address]...)
		}
		w.writeOperation(step, after, true)
	}
}

// writeAnswers keeps in the state the outputs that the runner has left in files.
func (w *writer) writeAnswers() {
	for _, step := range w.service.Deploy {
		if !w.read[step] {
			continue
		}
		answer := fmt.Sprintf(`try(jsondecode(file("${var.%s}/private/outputs/${%s.id}")), {})`, stateVariable, address(step))
		if step.Secret {
			answer = "sensitive(" + answer + ")"
		}
		w.main.comment("The outputs of " + step.Title())
		block := w.main.open("resource", "terraform_data", step.Key+"-outputs")
		block.set("triggers_replace", answer)
		followOnly(block, address(step))
	}
}
