package api

import (
	"net/http"

	"libretto/core/plan"
	"libretto/core/value"
	"libretto/server/internal/engine"
	"libretto/server/internal/wire"
)

func (s *Server) errandRoutes() []route {
	return []route{
		{
			method: http.MethodPost, path: "/deployments/{id}/workflows", id: "runWorkflow", role: designer, summary: "Start a workflow",
			endpoint: accept(http.StatusAccepted, s.runWorkflow),
		},
		{
			method: http.MethodPost, path: "/deployments/{id}/notifications", id: "notifyDeployment", role: designer, summary: "Store a notification, which is acted on once the deployment is free",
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
			method: http.MethodGet, path: "/deployments/{id}/output", id: "revealOutput", role: user, audit: always, summary: "Get an output with its secrets in the clear",
			query:    []parameter{{name: "name", description: "The output's name.", required: true}},
			endpoint: reply(http.StatusOK, s.revealOutput),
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

func (s *Server) revealOutput(c *call) (out wire.RevealedOutput, err error) {
	d, err := s.deployment(c)
	if err == nil {
		c.subject += ": " + c.QueryParam("name")
		out.Value, err = s.Engine.Reveal(c.ctx(), d, c.QueryParam("name"))
	}
	return out, err
}

func (c *call) errand(in *wire.Errand) (*engine.Errand, error) {
	if in == nil {
		return nil, nil
	}
	kinds := 0
	for _, isSet := range []bool{in.Workflow != "", in.Notification != nil, in.Check, in.Forget != ""} {
		if isSet {
			kinds++
		}
	}
	errand := &engine.Errand{Workflow: in.Workflow, Check: in.Check, Forget: in.Forget}
	switch {
	case kinds != 1:
		return nil, invalid("an errand has one of workflow, notification, check and forget")
	case in.Forget != "" && !c.is(administrator):
		return nil, forbidden("only an administrator may forget a node")
	case in.Notification != nil:
		n, err := notification(*in.Notification)
		errand.Notification = &n
		return errand, err
	}
	return errand, nil
}
