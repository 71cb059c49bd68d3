package wire

import (
	"encoding/json"

	"libretto/core/diag"
)

// ExportFormatList lists the formats to which a design can be exported.
type ExportFormatList struct {
	Items []ExportFormat `json:"items"`
}

// ExportFormat is one of them.
type ExportFormat struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
}

// ExportRequest asks for a project or a deployment in another format.
type ExportRequest struct {
	Format string `json:"format"`
	// Inputs and InputTexts are as in a request for a plan. A deployment has its own.
	Inputs     map[string]json.RawMessage `json:"inputs,omitempty"`
	InputTexts map[string]string          `json:"inputTexts,omitempty"`
	// Only names the nodes to export, with all that they need. It is for the format tosca.
	Only []string `json:"only,omitempty"`
}

// Exported is an export: its one file, or a zip of its files.
type Exported struct {
	FileName string `json:"fileName"`
	// Data is in Base64.
	Data string `json:"data"`
	// Notes say what is left to whoever uses it, such as giving secrets.
	Notes []diag.Report `json:"notes"`
	// Diagnostics are the notes and all other warnings, and DiagnosticsText is they as a terminal shows them.
	Diagnostics     []diag.Report `json:"diagnostics,omitempty"`
	DiagnosticsText string        `json:"diagnosticsText,omitempty"`
}
