package archives_test

import (
	"archive/zip"
	"bytes"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"libretto/core/check"
	"libretto/core/csar"
	"libretto/core/graph"
	"libretto/core/load"
	"libretto/core/studio"
	"libretto/e2e/harness"
)

var clean = map[string]string{
	"TOSCA.meta": "CSAR-Version: 2.0\nCreated-By: a designer\nEntry-Definitions: main/service.YML\n",
	"main/service.YML": `tosca_definitions_version: tosca_2_0
imports: [ größe.json ]
service_template:
  node_templates:
    shop:
      type: Shop
      properties:
        motto: |
          Grüße
          aus Köln
`,
	"main/größe.json": `{ "tosca_definitions_version": "tosca_2_0",
  "node_types": { "Shop": { "properties": { "motto": { "type": "string" } } } } }
`,
}

func same(text string) string { return text }

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

func utf16(order unicode.Endianness) func(string) string {
	return func(text string) string {
		wide, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf(text)) // the text is valid
		return wide
	}
}

func zipOf(t *testing.T, name, save func(string) string) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for path, text := range clean {
		file, err := w.Create(name(path))
		must(t, err)
		_, err = io.WriteString(file, save(text))
		must(t, err)
	}
	must(t, w.Close())
	return out.Bytes()
}

func TestEveryWayInReadsWhatWasSaved(t *testing.T) {
	admin := harness.Serve(t).Administrator()
	for name, c := range map[string]struct{ name, save func(string) string }{
		"Notepad":    {func(path string) string { return `shop\` + strings.ReplaceAll(path, "/", `\`) }, func(text string) string { return "\uFEFF" + crlf(text) }},
		"PowerShell": {same, utf16(unicode.LittleEndian)},
		"big-endian": {func(path string) string { return "./" + path }, utf16(unicode.BigEndian)},
		"CR":         {same, func(text string) string { return strings.ReplaceAll(text, "\n", "\r") }},
		"Finder":     {func(path string) string { return norm.NFD.String("shop/" + path) }, same},
	} {
		archive := zipOf(t, c.name, c.save)
		holds := func(way string, data []byte) {
			t.Helper()
			file := filepath.Join(t.TempDir(), "shop.yaml") // the name says nothing
			must(t, os.WriteFile(file, data, 0o644))
			said, err := exec.CommandContext(t.Context(), harness.Binary(t), "resolve", file, "--data", t.TempDir()).CombinedOutput()
			if want := "shop: Shop\n  motto = \"Grüße\\naus Köln\\n\"\n"; err != nil || string(said) != want {
				t.Errorf("%s, %s: %v: %s", name, way, err, said)
			}
		}
		holds("on the command line", archive)

		id := harness.Ask[struct{ ID string }](admin, "POST", "projects/import", archive).ID
		_, download := admin.Send("GET", "projects/"+id+"/csar", nil)
		holds("after an upload and a download", download)
		if _, files, err := csar.Definitions(download); err != nil || string(files["main/service.YML"]) != c.save(clean["main/service.YML"]) {
			t.Errorf("%s: the download has other bytes: %v", name, err)
		}

		project, err := new(studio.Service).Unpack(studio.Unpacking{Files: []studio.ArchiveFile{{Path: "shop.zip", Data: archive}}})
		must(t, err)
		files := load.Memory{}
		for _, f := range project.Files {
			files[f.Path] = f.Data
		}
		_, found := graph.Validate(check.Check(load.Load(files, load.Options{Entry: project.Entry}), check.Options{}))
		if isNamed := len(found) == 1 && strings.Contains(found[0].Message, "accents"); len(found) > 0 && (name != "Finder" || !isNamed) {
			t.Errorf("%s, in the static site: %v", name, found.Reports())
		}
	}

	for data, cause := range map[string]string{
		utf16(unicode.LittleEndian)(clean["main/service.YML"])[2:]: "UTF-16 without a byte order mark",
		"<!DOCTYPE html>\n<title>Sign in</title>":                  "a web page",
	} {
		if status, reply := admin.Send("POST", "projects/import", []byte(data)); status < http.StatusBadRequest || !strings.Contains(string(reply), cause) {
			t.Errorf("got %d %s, want %q", status, reply, cause)
		}
	}
}
