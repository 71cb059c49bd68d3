package api

import (
	"encoding/base64"
	"net/http"
	"slices"

	"libretto/core/check"
	"libretto/core/diag"
	"libretto/core/export/formats"
	"libretto/core/value"
	"libretto/server/internal/engine"
	"libretto/server/internal/exporter"
	"libretto/server/internal/sandbox"
	"libretto/server/internal/wire"
)

// maxExport bounds an export that is sent in a reply.
const maxExport = 64 << 20

func (s *Server) exportRoutes() []route {
	return []route{
		{
			method: http.MethodGet, path: "/export-formats", id: "listExportFormats", role: designer, summary: "List the formats of an export",
			endpoint: reply(http.StatusOK, listExportFormats),
		},
		{
			method: http.MethodPost, path: "/projects/{id}/export", id: "exportProject", role: designer, summary: "Export a project for another orchestrator",
			query: []parameter{revisionParameter}, endpoint: accept(http.StatusOK, s.exportProject),
		},
		{
			method: http.MethodPost, path: "/deployments/{id}/export", id: "exportDeployment", role: designer, summary: "Export a deployment as it runs",
			endpoint: accept(http.StatusOK, s.exportDeployment),
		},
	}
}

func listExportFormats(*call) (list wire.ExportFormatList, _ error) {
	for _, format := range formats.All {
		list.Items = append(list.Items, wire.ExportFormat{Name: format.Name, Title: format.Title, Summary: format.Summary})
	}
	return list, nil
}

func (s *Server) exportProject(c *call, in wire.ExportRequest) (none wire.Exported, err error) {
	project, _, err := s.revision(c)
	if err != nil {
		return none, err
	}
	given, err := planInputs(in.Inputs, in.InputTexts)
	if err != nil {
		return none, err
	}
	src, err := s.projectSource(c, project, project.Revision)
	if err != nil {
		return none, err
	}
	defer src.Close()
	subject := exporter.Subject{Source: src, Sandbox: func() (*sandbox.Sandbox, error) { return s.Engine.Sandbox, nil }}
	subject.Design, subject.Inputs = check.Check(src.Load(), check.Options{Run: s.Engine.Sandbox.Functions(c.ctx())}), map[string]value.Value{}
	for name, input := range given {
		if subject.Inputs[name] = input.Value; input.Value.IsAbsent() {
			if subject.Inputs[name], err = subject.Design.Service.ReadInput(name, input.Text); err != nil {
				return none, invalid("input %q cannot be read: %v", name, err)
			}
		}
	}
	return exported(c, project.Name, subject, in)
}

func (s *Server) exportDeployment(c *call, in wire.ExportRequest) (none wire.Exported, err error) {
	d, err := s.deployment(c)
	if err != nil {
		return none, err
	}
	if len(in.Inputs)+len(in.InputTexts) > 0 {
		return none, invalid("a deployment is exported with the inputs that it has")
	}
	subject, err := s.Engine.Exportable(c.ctx(), d)
	if err != nil {
		return none, err
	}
	return exported(c, d.Name, subject, in)
}

func exported(c *call, name string, subject exporter.Subject, in wire.ExportRequest) (none wire.Exported, err error) {
	format := formats.Named(in.Format)
	if format == nil {
		return none, invalid("there is no format %q", in.Format)
	}
	subject.Only = in.Only
	made, found := exporter.Make(c.ctx(), subject, format)
	if found.HasErrors() {
		return none, &engine.RefusalError{Message: "it cannot be exported to " + format.Name, Diagnostics: found}
	}
	if made.Size() > maxExport {
		return none, refuse(http.StatusRequestEntityTooLarge, "too-large", "the export is larger than %d MiB; use libretto export", maxExport>>20)
	}
	file, data, err := made.Packed(name)
	notes := slices.DeleteFunc(slices.Clone(found), func(d diag.Diagnostic) bool { return d.Code != diag.ExportNeeds })
	return wire.Exported{
		FileName: file, Data: base64.StdEncoding.EncodeToString(data), Notes: notes.Reports(),
		Diagnostics: found.Reports(), DiagnosticsText: asText(found),
	}, err
}
