package api

import (
	"cmp"
	"errors"
	"net/http"
	"slices"

	"libretto/server/internal/engine"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// orderRoutes are all that a template user needs to order a service and to run it.
func (s *Server) orderRoutes() []route {
	return []route{
		{
			method: http.MethodPost, path: "/catalog/{id}/plans", id: "planOrder", role: user, audit: never, summary: "Plan a new deployment of a published service",
			endpoint: accept(http.StatusCreated, s.planOrder),
		},
		{
			method: http.MethodGet, path: "/orders", id: "listOrders", role: user, summary: "List the deployments of your teams with the versions that they run",
			query: pageParameters, endpoint: paged(s.listOrders),
		},
		{
			method: http.MethodGet, path: "/deployments/{id}/overview", id: "getOverview", role: user, summary: "Get a deployment's version, settings and actions",
			endpoint: reply(http.StatusOK, func(c *call) (wire.Overview, error) {
				d, err := s.deployment(c)
				if err != nil {
					return wire.Overview{}, err
				}
				return s.Engine.Overview(c.ctx(), d)
			}),
		},
		{
			method: http.MethodGet, path: "/deployments/{id}/activity", id: "listActivity", role: user, summary: "List who changed what in a deployment",
			query: pageParameters,
			endpoint: paged(func(c *call, page store.Page) (wire.HappeningList, error) {
				d, err := s.deployment(c)
				if err != nil {
					return wire.HappeningList{}, err
				}
				return s.Engine.Activity(c.ctx(), d, page)
			}),
		},
		{
			method: http.MethodGet, path: "/deployments/{id}/form", id: "getDeploymentForm", role: user, summary: "Get a deployment's form, filled in",
			query: []parameter{
				{name: "version", kind: integer, description: "The version of its service whose form is wanted."},
				{name: "latest", kind: boolean, description: "If true, the form of the latest revision of its project."},
				{name: "workflow", description: "The workflow whose form is wanted."},
			},
			endpoint: reply(http.StatusOK, s.getDeploymentForm),
		},
		{
			method: http.MethodPost, path: "/deployments/{id}/plans", id: "planChange", role: user, audit: never, summary: "Plan the change, upgrade, repair or deletion of a deployment",
			endpoint: accept(http.StatusCreated, s.planChange),
		},
		{
			method: http.MethodPost, path: "/deployments/{id}/actions", id: "runAction", role: user, summary: "Start a workflow that the designer exposes",
			endpoint: accept(http.StatusAccepted, s.runAction),
		},
		{
			method: http.MethodGet, path: "/deployments/{id}/csar", id: "getDeploymentCSAR", role: user, audit: always, summary: "Download an ordered service as a CSAR, without secrets",
			endpoint: stream(binaryType, s.getDeploymentCSAR),
		},
		{
			method: http.MethodGet, path: "/projects/{id}/form", id: "getProjectForm", role: designer, summary: "Get the form with which a project is deployed",
			query:    []parameter{revisionParameter},
			endpoint: reply(http.StatusOK, s.getProjectForm),
		},
	}
}

// order returns the deployment that the path names, and the version that it runs if it is from the catalog.
func (s *Server) order(c *call) (store.Deployment, *wire.Origin, error) {
	d, err := s.deployment(c)
	if err != nil {
		return d, nil, err
	}
	origin, err := s.Store.OriginOf(c.ctx(), d.Run)
	return d, origin, err
}

// orderable returns the tree of a version, which for 0 is the latest, if a team can order it.
func (s *Server) orderable(c *call, team, serviceID string, number int64) (string, error) {
	service, err := s.Store.ServiceFor(c.ctx(), team, serviceID)
	if errors.Is(err, store.ErrNotFound) {
		return "", store.ConflictError("the service has been withdrawn, or is not offered to that team")
	} else if err != nil {
		return "", err
	}
	version, err := s.Store.Version(c.ctx(), serviceID, cmp.Or(number, service.Latest))
	if err == nil && !version.Orderable {
		err = store.ConflictError("that version is a part for other designs, and cannot be ordered by itself")
	}
	return version.Tree, err
}

func (s *Server) planOrder(c *call, in wire.OrderRequest) (plan wire.DeploymentPlan, err error) {
	service, err := s.service(c)
	if err != nil {
		return plan, err
	}
	if in.Team == "" && c.inTeam(service.Team) {
		in.Team = service.Team
	}
	request := engine.Request{Name: in.Name, Create: true, Environment: in.Environment}
	if request.Team, err = c.team(in.Team); err != nil {
		return plan, err
	}
	if request.Tree, err = s.orderable(c, request.Team, service.ID, in.Version); err != nil {
		return plan, err
	}
	if request.Inputs, err = formInputs(in.GivenInputs); err != nil {
		return plan, err
	}
	return s.savePlan(c, request)
}

func (s *Server) planChange(c *call, in wire.ChangeRequest) (plan wire.DeploymentPlan, err error) {
	d, origin, err := s.order(c)
	if err != nil {
		return plan, err
	}
	request := engine.Request{Team: d.Team, Name: d.Name, Deployment: d.ID, Destroy: in.Destroy, Environment: in.Environment}
	if request.Inputs, err = formInputs(in.GivenInputs); err != nil {
		return plan, err
	}
	switch {
	case origin == nil && in.Version != 0:
		return plan, invalid("the deployment is not from the catalog, so it has no versions")
	case in.Version != 0 && in.Version != origin.Version:
		if request.Tree, err = s.orderable(c, d.Team, origin.Service, in.Version); err == nil {
			err = s.Engine.KeepValues(c.ctx(), d, &request)
		}
		if err != nil {
			return plan, err
		}
	}
	return s.savePlan(c, request)
}

// formInputs has inputs understood as the form understands them.
func formInputs(in wire.GivenInputs) (map[string]engine.Input, error) {
	inputs, err := planInputs(in.Inputs, in.InputTexts)
	for name, input := range inputs {
		input.Loose = true
		inputs[name] = input
	}
	return inputs, err
}

func (s *Server) savePlan(c *call, request engine.Request) (wire.DeploymentPlan, error) {
	proposal, err := s.Engine.Propose(c.ctx(), request)
	if err != nil {
		return wire.DeploymentPlan{}, err
	}
	defer proposal.Close()
	return s.Engine.Save(c.ctx(), proposal)
}

func (s *Server) listOrders(c *call, page store.Page) (wire.OrderList, error) {
	return s.Store.Orders(c.ctx(), c.account.User.ID, page)
}

func (s *Server) getDeploymentForm(c *call) (described wire.InputForm, err error) {
	d, origin, err := s.order(c)
	if err != nil {
		return described, err
	}
	request := engine.FormRequest{Deployment: &d, Workflow: c.QueryParam("workflow")}
	switch number := c.number("version"); {
	case number != 0 && origin == nil:
		err = invalid("the deployment is not from the catalog, so it has no versions")
	case number != 0:
		request.Tree, err = s.orderable(c, d.Team, origin.Service, number)
	case c.flag("latest") && origin == nil:
		var project wire.Project
		if project, err = s.Store.Project(c.ctx(), c.account.User.ID, d.Project); err == nil {
			request.Source, err = s.projectSource(c, project, 0)
		}
		if err == nil {
			defer request.Source.Close()
		}
	}
	if err != nil {
		return described, err
	}
	return s.Engine.Form(c.ctx(), request)
}

func (s *Server) getProjectForm(c *call) (described wire.InputForm, err error) {
	project, err := s.project(c)
	if err != nil {
		return described, err
	}
	src, err := s.projectSource(c, project, c.number("revision"))
	if err != nil {
		return described, err
	}
	defer src.Close()
	return s.Engine.Form(c.ctx(), engine.FormRequest{Source: src})
}

func (s *Server) runAction(c *call, in wire.WorkflowRequest) (wire.Deployment, error) {
	d, err := s.deployment(c)
	if err != nil {
		return wire.Deployment{}, err
	}
	overview, err := s.Engine.Overview(c.ctx(), d)
	if err != nil {
		return wire.Deployment{}, err
	}
	if !slices.ContainsFunc(overview.Actions, func(a wire.Action) bool { return a.Workflow == in.Workflow }) {
		return wire.Deployment{}, invalid("the service has no action named %q", in.Workflow)
	}
	inputs, err := formInputs(wire.GivenInputs{Inputs: in.Inputs, InputTexts: in.InputTexts})
	if err != nil {
		return wire.Deployment{}, err
	}
	return s.startAtOnce(c, engine.Request{Errand: &engine.Errand{Workflow: in.Workflow}, Inputs: inputs}, nil)
}
