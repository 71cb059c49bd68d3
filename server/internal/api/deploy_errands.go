package api

import (
	"net/http"
	"strconv"

	"libretto/core/plan"
	"libretto/core/value"
	"libretto/server/internal/engine"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

func (s *Server) errandRoutes() []route {
	team := parameter{name: "team", description: "The team whose inventory it is. Left out, your first."}
	return []route{
		{
			method: http.MethodPost, path: "/deployments/{id}/workflows", id: "runWorkflow", role: designer, summary: "Start a workflow",
			endpoint: accept(http.StatusAccepted, s.runWorkflow),
		},
		{
			method: http.MethodPost, path: "/deployments/{id}/notifications", id: "notify", role: designer, summary: "Store a notification, which is acted on once the deployment is free",
			endpoint: accept(http.StatusAccepted, s.notify),
		},
		{
			method: http.MethodPost, path: "/deployments/{id}/check", id: "checkDrift", role: designer, summary: "Start to look for drift",
			endpoint: reply(http.StatusAccepted, func(c *call) (wire.Deployment, error) {
				return s.startAtOnce(c, engine.Request{Errand: &engine.Errand{Check: true}}, nil)
			}),
		},
		{
			method: http.MethodPost, path: "/deployments/{id}/forget", id: "forgetNode", role: administrator, summary: "Take a node off the record without deleting it",
			endpoint: accept(http.StatusAccepted, s.forgetNode),
		},
		{
			method: http.MethodGet, path: "/deployments/{id}/runs", id: "listRuns", role: user, summary: "List a deployment's runs, the latest first",
			query: pageParameters, endpoint: reply(http.StatusOK, s.listRuns),
		},
		{
			method: http.MethodGet, path: "/deployments/{id}/runs/{number}", id: "getRun", role: user, summary: "Get a run with its steps",
			endpoint: reply(http.StatusOK, s.getRun),
		},
		{
			method: http.MethodGet, path: "/deployments/{id}/output", id: "revealOutput", role: user, audit: always, summary: "Get an output with its secrets in the clear",
			query:    []parameter{{name: "name", description: "The output's name.", required: true}},
			endpoint: reply(http.StatusOK, s.revealOutput),
		},
		{
			method: http.MethodGet, path: "/inventory", id: "listInventory", role: designer, summary: "List a team's nodes, and those that are shared with it",
			query: append([]parameter{team}, pageParameters...), endpoint: reply(http.StatusOK, s.listInventory),
		},
		{
			method: http.MethodPost, path: "/inventory", id: "registerResource", role: administrator, summary: "Register a resource that exists already",
			endpoint: accept(http.StatusCreated, s.registerResource),
		},
		{
			method: http.MethodPut, path: "/inventory/{name}/sharing", id: "shareResource", role: administrator, summary: "Say who may borrow a registered resource",
			query: []parameter{team}, endpoint: accept(http.StatusOK, s.shareResource),
		},
		{
			method: http.MethodDelete, path: "/inventory/{name}", id: "unregisterResource", role: administrator, summary: "Remove a registered resource",
			query: []parameter{team}, endpoint: noContent(s.unregisterResource),
		},
	}
}

func (s *Server) runWorkflow(c *call, in wire.WorkflowRequest) (wire.Deployment, error) {
	inputs, err := planInputs(in.Inputs, in.InputTexts)
	if err != nil {
		return wire.Deployment{}, err
	}
	return s.startAtOnce(c, engine.Request{Errand: &engine.Errand{Workflow: in.Workflow}, Inputs: inputs}, nil)
}

func (s *Server) notify(c *call, in wire.NotificationRequest) (wire.DeploymentSummary, error) {
	d, err := s.deployment(c)
	if err != nil {
		return d.DeploymentSummary, err
	}
	n, err := notification(in)
	if err != nil {
		return d.DeploymentSummary, err
	}
	return d.DeploymentSummary, s.Engine.Notify(c.ctx(), d, c.account.User.Name, n)
}

func notification(in wire.NotificationRequest) (plan.Notification, error) {
	given, err := planInputs(in.Values, nil)
	n := plan.Notification{Node: in.Node, Name: in.Notification, Values: plan.Kept{Value: value.Map()}}
	for name, input := range given {
		n.Values.Value = n.Values.With(name, input.Value)
	}
	return n, err
}

func (s *Server) forgetNode(c *call, in wire.ForgetRequest) (wire.Deployment, error) {
	if in.Node == "" {
		return wire.Deployment{}, invalid("name the node to forget")
	}
	return s.startAtOnce(c, engine.Request{Errand: &engine.Errand{Forget: in.Node}}, nil)
}

func (s *Server) listRuns(c *call) (wire.RunList, error) {
	d, err := s.deployment(c)
	if err != nil {
		return wire.RunList{}, err
	}
	page, err := c.page()
	if err != nil {
		return wire.RunList{}, err
	}
	return s.Store.Runs(c.ctx(), d.ID, page)
}

func (s *Server) numberedRun(c *call, d store.Deployment, text string) (store.Run, error) {
	number, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return store.Run{}, invalid("a run is named by its number")
	}
	return s.Store.RunNumbered(c.ctx(), d.ID, number)
}

func (s *Server) getRun(c *call) (run wire.DeploymentRun, err error) {
	d, err := s.deployment(c)
	if err != nil {
		return run, err
	}
	row, err := s.numberedRun(c, d, c.Param("number"))
	if err != nil {
		return run, err
	}
	run.RunSummary = row.RunSummary
	run.Steps, err = s.Store.Steps(c.ctx(), row.ID)
	return run, err
}

func (s *Server) revealOutput(c *call) (out wire.RevealedOutput, err error) {
	d, err := s.deployment(c)
	if err == nil {
		c.subject += ": " + c.QueryParam("name")
		out.Value, err = s.Engine.Reveal(c.ctx(), d, c.QueryParam("name"))
	}
	return out, err
}

func (s *Server) listInventory(c *call) (wire.InventoryList, error) {
	team, err := c.team(c.QueryParam("team"))
	if err != nil {
		return wire.InventoryList{}, err
	}
	page, err := c.page()
	if err != nil {
		return wire.InventoryList{}, err
	}
	return s.Store.Inventory(c.ctx(), team, page)
}

func (s *Server) registerResource(c *call, in wire.Registration) (item wire.InventoryItem, err error) {
	team, err := c.team(in.Team)
	if err != nil {
		return item, err
	}
	return s.Engine.Register(c.ctx(), team, in)
}

func (s *Server) shareResource(c *call, in wire.Sharing) (wire.Sharing, error) {
	team, err := c.team(c.QueryParam("team"))
	if err != nil {
		return in, err
	}
	return in, s.Engine.Share(c.ctx(), team, c.Param("name"), in)
}

func (s *Server) unregisterResource(c *call) error {
	team, err := c.team(c.QueryParam("team"))
	if err != nil {
		return err
	}
	return s.Store.Unregister(c.ctx(), team, c.Param("name"))
}
