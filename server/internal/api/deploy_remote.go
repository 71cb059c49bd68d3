package api

import (
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strings"
	"unicode"
	"unicode/utf8"

	"libretto/core/csar"
	"libretto/core/diag"
	"libretto/server/internal/engine"
	"libretto/server/internal/sources"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// maxTemplateFiles bounds what an upload of empty files can take in memory.
const maxTemplateFiles = 100_000

// remoteRoutes are those that the command line needs, beyond what the pages do.
func (s *Server) remoteRoutes() []route {
	fromUpload := reply(http.StatusCreated, s.planFromUpload)
	fromUpload.request = body{media: "multipart/form-data"}
	return []route{
		{
			method: http.MethodPost, path: "/plans/upload", id: "planFromUpload", role: designer, audit: never,
			summary: "Plan from a template in a form: request (a PlanRequest), then each file, then layout",
			maxBody: s.MaxUpload, endpoint: fromUpload,
		},
		{
			method: http.MethodGet, path: "/deployment-names/{name}", id: "findDeployment", role: user, summary: "Find a deployment by its name",
			query: []parameter{
				{name: "team", description: "The id or name of the team that has it. Left out, your first."},
				{name: "deleted", description: "If true, the latest of that name is found even if it has been deleted."},
			},
			endpoint: reply(http.StatusOK, s.findDeployment),
		},
		{
			method: http.MethodGet, path: "/deployments/{id}/runs/{number}/events", id: "listRunEvents", role: user, summary: "List what a run has done so far",
			query: pageParameters, endpoint: paged(s.listRunEvents),
		},
	}
}

func (s *Server) findDeployment(c *call) (wire.DeploymentSummary, error) {
	team, err := c.team(c.QueryParam("team"))
	if err != nil {
		return wire.DeploymentSummary{}, err
	}
	find := s.Store.DeploymentNamed
	if c.QueryParam("deleted") == "true" {
		find = s.Store.DeploymentEverNamed
	}
	d, err := find(c.ctx(), team, c.Param("name"))
	return d.DeploymentSummary, err
}

func (s *Server) listRunEvents(c *call, page store.Page) (wire.RunEventList, error) {
	d, err := s.deployment(c)
	if err != nil {
		return wire.RunEventList{}, err
	}
	run, err := s.numberedRun(c, d, c.Param("number"))
	if err != nil {
		return wire.RunEventList{}, err
	}
	return s.Store.EventPage(c.ctx(), run.ID, page)
}

func (s *Server) planFromUpload(c *call) (plan wire.DeploymentPlan, err error) {
	form, err := c.Request().MultipartReader()
	if err != nil {
		return plan, invalid("the request must be multipart/form-data")
	}
	var in wire.PlanRequest
	if part, err := form.NextPart(); err != nil || part.FormName() != wire.PartRequest {
		return plan, invalid("the form must start with the part %q", wire.PartRequest)
	} else if err := decode(io.LimitReader(part, defaultMaxBody), &in); err != nil {
		return plan, err
	}
	if in.Project != "" || in.Errand != nil {
		return plan, invalid("an uploaded template goes with neither a project nor an errand")
	}
	team, err := c.team(in.Team)
	if err != nil {
		return plan, err
	}
	draft := s.Store.NewDraft()
	defer draft.Discard()
	if err := readTemplate(form, draft); err != nil {
		return plan, err
	}
	src, err := sources.Drafted(c.ctx(), draft, sources.Options{Fetcher: s.Fetcher, Catalog: sources.CatalogOf(s.Store, team)})
	if err != nil {
		return plan, err
	}
	defer src.Close()
	return s.plan(c, in, src)
}

func readTemplate(form *multipart.Reader, draft *store.Draft) error {
	for range maxTemplateFiles {
		part, err := form.NextPart()
		if err != nil {
			return invalid("the form must end with the part %q: %v", wire.PartLayout, err)
		}
		// The part's own FileName has no folders.
		_, about, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		switch name, location := about["name"], about["filename"]; {
		case name == wire.PartLayout:
			return readLayout(part, draft)
		case name != wire.PartFile && name != wire.PartExecutable:
			return invalid("the form has no part %q", name)
		case location == "" || !utf8.ValidString(location) || strings.ContainsFunc(location, unicode.IsControl):
			return invalid("%q cannot name a file", location)
		default:
			if err := draft.Add(location, name == wire.PartExecutable, part); err != nil {
				return err
			}
		}
	}
	return refuse(http.StatusRequestEntityTooLarge, "too-large", "a template has fewer than %d files", maxTemplateFiles)
}

func readLayout(part io.Reader, draft *store.Draft) (err error) {
	var layout wire.TemplateLayout
	if err := decode(io.LimitReader(part, csar.MaxDefinitionSize), &layout); err != nil {
		return err
	}
	if layout.Meta == "" {
		layout.Meta = csar.Meta{Entry: layout.Entry}.Token()
	}
	if draft.Meta, err = csar.ParseToken(layout.Meta); err != nil {
		return invalid("the layout cannot be read: %v", err)
	}
	draft.Meta.Beside = layout.Beside
	return nil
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

// asText gives diagnostics as a terminal shows them.
func asText(list diag.List) string {
	var text strings.Builder
	_ = list.WriteText(&text) // a builder never fails
	return text.String()
}
