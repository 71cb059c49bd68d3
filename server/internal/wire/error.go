// Package wire holds the JSON types of the HTTP API. The OpenAPI document and
// the web app's TypeScript types are both generated from them.
package wire

import "libretto/core/diag"

// Error is the body of every reply whose status is 400 or more.
type Error struct {
	// Code is stable, for programs: "invalid", "unauthenticated", "forbidden",
	// "not-found", "conflict", "stale-revision", "too-large", "internal" and so on.
	Code string `json:"code"`
	// Message is a sentence for people.
	Message string `json:"message"`
	// Fields names the parts of the request that were refused.
	Fields []FieldError `json:"fields,omitempty"`
	// Diagnostics says what is wrong with a design that was refused.
	Diagnostics []diag.Report `json:"diagnostics,omitempty"`
	// DiagnosticsText is the same as a terminal shows it.
	DiagnosticsText string `json:"diagnosticsText,omitempty"`
}

// FieldError says what is wrong with one field or input.
type FieldError struct {
	Field   string `json:"field"`
	Message string `json:"message"`
}
