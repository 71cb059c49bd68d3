package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"libretto/core/csar"
	"libretto/core/diag"
	"libretto/core/value"
	"libretto/server/internal/client"
	"libretto/server/internal/engine"
	"libretto/server/internal/sources"
	"libretto/server/internal/wire"
)

func (r remote) propose(ctx context.Context, request engine.Request, onlyShown bool) (*proposal, findings, error) {
	message := planRequest(request)
	message.Team, message.Preview = r.team, onlyShown
	plan, err := r.plan(ctx, message, request)
	if err != nil {
		found := refusalFindings(request.Source, err)
		if strings.Contains(found.text+err.Error(), "--allow exec") {
			err = fmt.Errorf(`%w; on a server, this command's --allow grants nothing: name an --environment that grants exec, or start "libretto serve" with it`, err)
		}
		return nil, found, err
	}
	found := remoteFindings(request.Source, plan.Diagnostics, plan.DiagnosticsText)
	plan.Diagnostics, plan.DiagnosticsText = nil, ""
	carryOut := func(ctx context.Context, confirmed []string, observe func(wire.RunEvent)) (wire.Deployment, error) {
		return r.carryOut(ctx, plan.ID, confirmed, observe)
	}
	return &proposal{plan, carryOut, func() {}}, found, nil
}

func (r remote) plan(ctx context.Context, message wire.PlanRequest, request engine.Request) (wire.DeploymentPlan, error) {
	isPlainChange := request.Source == nil && request.Errand == nil && request.Revert == 0 && len(request.Replace) == 0 && request.Environment == ""
	if isPlainChange && r.role == wire.RoleUser { // who may change and delete what was ordered, as on its page
		id, err := r.find(ctx, request.Name, false)
		if err != nil {
			return wire.DeploymentPlan{}, err
		}
		change := wire.ChangeRequest{Destroy: message.Destroy, GivenInputs: wire.GivenInputs{Inputs: message.Inputs, InputTexts: message.InputTexts}}
		return client.Call[wire.DeploymentPlan](ctx, r.Client, http.MethodPost, deploymentPath(id, "plans"), change)
	}
	if request.Source == nil {
		return client.Call[wire.DeploymentPlan](ctx, r.Client, http.MethodPost, "/plans", message)
	}
	return upload[wire.DeploymentPlan](ctx, r, "/plans/upload", message, request.Source, request.Private)
}

// upload sends a source with all that it imports, so the server reads the files that were read here.
func upload[Out any](ctx context.Context, r remote, path string, message any, src *sources.Source, private []string) (out Out, err error) {
	files, err := engine.Portable(src, private)
	if err != nil {
		return out, err
	}
	return client.Upload[Out](ctx, r.Client, path, message, func(add func(string, bool, io.Reader) error) (csar.Meta, error) {
		return src.Copy(files, add)
	})
}

func planRequest(request engine.Request) wire.PlanRequest {
	message := wire.PlanRequest{
		Name: request.Name, Destroy: request.Destroy, IfFree: request.IfFree, Environment: request.Environment,
		Revert: request.Revert, Replace: request.Replace, Inputs: map[string]json.RawMessage{}, InputTexts: map[string]string{},
	}
	for name, input := range request.Inputs {
		if input.Value.IsAbsent() {
			message.InputTexts[name] = input.Text
		} else {
			message.Inputs[name] = appendSpelled(nil, input.Value)
		}
	}
	if e := request.Errand; e != nil {
		message.Errand = &wire.Errand{Workflow: e.Workflow, Check: e.Check, Forget: e.Forget}
		if n := e.Notification; n != nil {
			message.Errand.Notification = &wire.NotificationRequest{Node: n.Node, Notification: n.Name, Values: map[string]json.RawMessage{}}
			for name, v := range n.Values.Entries() {
				message.Errand.Notification.Values[name] = appendSpelled(nil, v)
			}
		}
	}
	return message
}

// appendSpelled is AppendJSON, but that a number keeps its spelling: 1.10 may be a version.
func appendSpelled(text []byte, v value.Value) []byte {
	comma := func() {
		if last := text[len(text)-1]; last != '[' && last != '{' {
			text = append(text, ',')
		}
	}
	switch {
	case v.IsNumber() && json.Valid([]byte(v.Str())):
		return append(text, v.Str()...)
	case v.Kind() == value.ListKind:
		text = append(text, '[')
		for i := range v.Len() {
			comma()
			text = appendSpelled(text, v.At(i))
		}
		return append(text, ']')
	case v.Kind() == value.MapKind:
		text = append(text, '{')
		for key, item := range v.Entries() {
			comma()
			text = appendSpelled(append(value.String(key).AppendJSON(text), ':'), item)
		}
		return append(text, '}')
	}
	return v.AppendJSON(text)
}

// refusalFindings gives the diagnostics of a server's refusal, if they are its cause.
func refusalFindings(src *sources.Source, err error) findings {
	if refusal, isRefusal := errors.AsType[*client.Error](err); isRefusal {
		if found := remoteFindings(src, refusal.Body.Diagnostics, refusal.Body.DiagnosticsText); found.hasErrors() {
			return found
		}
	}
	return findings{}
}

// remoteFindings names the files of a server's text from the working directory, as fromHere does.
func remoteFindings(src *sources.Source, reports []diag.Report, text string) findings {
	files := map[string]bool{}
	for _, report := range reports {
		files[report.File] = true
		for _, related := range report.Related {
			files[related.File] = true
		}
	}
	var renames []string
	for file := range files {
		if src != nil && file != "" {
			renames = append(renames, "\n"+file+":", "\n"+src.Display(file)+":", "\n  "+file+":", "\n  "+src.Display(file)+":")
		}
	}
	return findings{append([]diag.Report{}, reports...), printableLines(strings.NewReplacer(renames...).Replace("\n" + text)[1:])}
}
