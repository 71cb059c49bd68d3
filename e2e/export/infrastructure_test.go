//go:build infrastructure

package export_test

import "testing"

// TestPlatforms needs OpenTofu, a Kubernetes API server and Mermaid, which make test-infrastructure installs.
func TestPlatforms(t *testing.T) { runScripts(t, "testdata/infrastructure") }
