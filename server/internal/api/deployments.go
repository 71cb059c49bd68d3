package api

import (
	"cmp"
	"encoding/json"
	"net/http"

	"libretto/core/value"
	"libretto/server/internal/engine"
	"libretto/server/internal/sources"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

func (s *Server) deployRoutes() []route {
	return []route{
		{
			method: http.MethodPost, path: "/plans", id: "createPlan", role: designer, audit: never, summary: "Plan the creation, change or deletion of a deployment",
			endpoint: accept(http.StatusCreated, s.createPlan),
		},
		{
			method: http.MethodPost, path: "/plans/{id}/apply", id: "applyPlan", role: user, summary: "Apply a plan",
			endpoint: accept(http.StatusAccepted, s.applyPlan),
		},
		{
			method: http.MethodGet, path: "/deployments", id: "listDeployments", role: user, summary: "List the deployments of your teams",
			query:    append([]parameter{{name: "project", description: "List only those of this project."}}, pageParameters...),
			endpoint: paged(s.listDeployments),
		},
		{
			method: http.MethodGet, path: "/deployments/{id}", id: "getDeployment", role: user, summary: "Get a deployment with its nodes, outputs and last run",
			endpoint: reply(http.StatusOK, s.getDeployment),
		},
		{
			method: http.MethodDelete, path: "/deployments/{id}", id: "deleteDeployment", role: user, summary: "Start to delete a deployment and all that it made",
			query:    []parameter{{name: "confirm", kind: repeated, description: "A protected node that may be deleted. It can be repeated."}},
			endpoint: reply(http.StatusAccepted, s.deleteDeployment),
		},
		{
			method: http.MethodPost, path: "/deployments/{id}/cancel", id: "cancelRun", role: user, summary: "Stop a deployment's run",
			endpoint: reply(http.StatusAccepted, s.cancelRun),
		},
		{
			method: http.MethodGet, path: "/deployments/{id}/events", id: "followRun", role: user, summary: "Follow the current or last run from its start, as a stream of RunEvent",
			query:    []parameter{{name: "run", kind: integer, description: "The number of an earlier run to follow instead."}},
			endpoint: stream(eventStreamType, s.followRun),
		},
		{
			method: http.MethodGet, path: "/deployments/{id}/files", id: "listWorkspaceFiles", role: user, summary: "List the files of a deployment's workspace",
			query: pageParameters, endpoint: paged(s.listWorkspace),
		},
		{
			method: http.MethodGet, path: "/deployments/{id}/file", id: "getWorkspaceFile", role: user, audit: always, summary: "Download a file of a deployment's workspace",
			query:    []parameter{{name: "path", description: "The file's path in the workspace.", required: true}},
			endpoint: stream(binaryType, s.getWorkspaceFile),
		},
		{
			method: http.MethodGet, path: "/deployments/{id}/workspace.tar.gz", id: "getWorkspace", role: user, audit: always, summary: "Download a deployment's workspace",
			endpoint: stream(binaryType, s.getWorkspace),
		},
	}
}

// deployment returns the deployment that the path names, if the caller may see it.
func (s *Server) deployment(c *call) (store.Deployment, error) {
	d, err := s.Store.DeploymentOf(c.ctx(), c.account.User.ID, c.Param("id"))
	c.subject = d.Name
	return d, err
}

func (s *Server) createPlan(c *call, in wire.PlanRequest) (wire.DeploymentPlan, error) {
	return s.plan(c, in, nil)
}

// plan takes its template from an upload, or else from the project that the request names, if any.
func (s *Server) plan(c *call, in wire.PlanRequest, uploaded *sources.Source) (plan wire.DeploymentPlan, err error) {
	request := engine.Request{Source: uploaded, Name: in.Name, Create: in.Create, IfFree: in.IfFree, Destroy: in.Destroy, Revert: in.Revert, Replace: in.Replace, Environment: in.Environment}
	if request.Inputs, err = planInputs(in.Inputs, in.InputTexts); err != nil {
		return plan, err
	}
	if in.Errand != nil && (in.Project != "" || in.Destroy || in.Revert != 0 || len(in.Replace) > 0) {
		return plan, invalid("an errand changes no design, so it goes with none of project, destroy, revert and replace")
	}
	if request.Errand, err = c.errand(in.Errand); err != nil {
		return plan, err
	}
	if in.Project != "" {
		project, err := s.Store.Project(c.ctx(), c.account.User.ID, in.Project)
		if err != nil {
			return plan, err
		}
		in.Team, request.Project, request.Revision = cmp.Or(in.Team, project.Team), project.ID, cmp.Or(in.Revision, project.Revision)
		if request.Source, err = s.projectSource(c, project, request.Revision); err != nil {
			return plan, err
		}
		defer request.Source.Close()
	} else if in.Revision != 0 {
		return plan, invalid("a revision needs its project")
	}
	if request.Team, err = c.team(in.Team); err != nil {
		return plan, err
	}
	proposal, err := s.Engine.Propose(c.ctx(), request)
	if err != nil {
		return plan, err
	}
	defer proposal.Close()
	if in.Preview {
		plan = proposal.Describe()
	} else {
		plan, err = s.Engine.Save(c.ctx(), proposal)
	}
	plan.Diagnostics, plan.DiagnosticsText = proposal.Warnings.Reports(), asText(proposal.Warnings)
	return plan, err
}

func planInputs(values map[string]json.RawMessage, texts map[string]string) (map[string]engine.Input, error) {
	inputs := map[string]engine.Input{}
	for name, text := range texts {
		inputs[name] = engine.Input{Text: text}
	}
	for name, raw := range values {
		if _, twice := inputs[name]; twice {
			return nil, invalid("input %q is given both as a value and as text", name)
		}
		v, err := value.FromJSON(raw)
		if err != nil {
			return nil, invalid("input %q cannot be read: %v", name, err)
		}
		inputs[name] = engine.Input{Value: v}
	}
	return inputs, nil
}

func (s *Server) applyPlan(c *call, in wire.ApplyRequest) (wire.Deployment, error) {
	order, err := s.Store.Plan(c.ctx(), c.account.User.ID, c.Param("id"))
	if err != nil {
		return wire.Deployment{}, err
	}
	order.Author = c.account.User.Name
	proposal, err := s.Engine.Reopen(c.ctx(), order)
	if err != nil {
		return wire.Deployment{}, err
	}
	return s.launch(c, proposal, in.Confirm)
}

func (s *Server) launch(c *call, proposal *engine.Proposal, confirmed []string) (wire.Deployment, error) {
	defer proposal.Close()
	id, err := s.Engine.Launch(c.ctx(), proposal, confirmed)
	if err != nil {
		return wire.Deployment{}, err
	}
	d, err := s.Engine.Status(c.ctx(), id)
	c.subject = d.Name + ": " + describeRun(d.Run.RunSummary) // a plan's id would not say what was done
	return d, err
}

func describeRun(run wire.RunSummary) string {
	if run.Title == "" {
		return string(run.Kind)
	}
	return string(run.Kind) + " (" + run.Title + ")"
}

func (s *Server) listDeployments(c *call, page store.Page) (wire.DeploymentList, error) {
	return s.Store.Deployments(c.ctx(), c.account.User.ID, c.QueryParam("project"), page)
}

func (s *Server) getDeployment(c *call) (wire.Deployment, error) {
	d, err := s.deployment(c)
	if err != nil {
		return wire.Deployment{}, err
	}
	return s.Engine.Status(c.ctx(), d.ID)
}

func (s *Server) deleteDeployment(c *call) (wire.Deployment, error) {
	return s.startAtOnce(c, engine.Request{Destroy: true}, c.QueryParams()["confirm"])
}

// startAtOnce plans a request for the deployment that the path names, and starts it.
func (s *Server) startAtOnce(c *call, request engine.Request, confirmed []string) (wire.Deployment, error) {
	d, err := s.deployment(c)
	if err != nil {
		return wire.Deployment{}, err
	}
	request.Team, request.Name, request.Deployment, request.Author = d.Team, d.Name, d.ID, c.account.User.Name
	request.IfFree = true
	proposal, err := s.Engine.Propose(c.ctx(), request)
	if err != nil {
		return wire.Deployment{}, err
	}
	return s.launch(c, proposal, confirmed)
}

func (s *Server) cancelRun(c *call) (wire.Deployment, error) {
	d, err := s.deployment(c)
	if err == nil {
		err = s.Store.CancelRun(c.ctx(), d.Run)
	}
	if err != nil {
		return wire.Deployment{}, err
	}
	return s.Engine.Status(c.ctx(), d.ID)
}
