package lsp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"libretto/e2e/harness"
)

type (
	object   = map[string]any
	position struct{ Line, Character int }
	span     struct{ Start, End position }
	location struct {
		URI   string
		Range span
	}
	textEdit struct {
		Range   span
		NewText string
	}
	workspaceEdit struct {
		DocumentChanges []struct {
			TextDocument struct {
				URI     string
				Version *int
			}
			Edits []textEdit
		}
	}
	diagnostic struct {
		Range         span
		Code, Message string
	}
	refusal struct {
		Code    int
		Message string
	}
)

// A client is an editor: it holds text in UTF-16, and speaks to libretto lsp through pipes.
type client struct {
	t           testing.TB
	process     *exec.Cmd
	in          io.WriteCloser
	out         *bufio.Reader
	dir, data   string
	last        int
	open        map[string]string
	diagnostics map[string][]diagnostic
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func connect(t testing.TB, files map[string]string) *client {
	c := &client{t: t, dir: filepath.Join(t.TempDir(), "my café"), data: t.TempDir(), open: map[string]string{}, diagnostics: map[string][]diagnostic{}}
	for name, text := range files {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(c.dir, name)), 0o755))
		check(t, os.WriteFile(filepath.Join(c.dir, name), []byte(text), 0o644))
	}
	c.process = exec.CommandContext(t.Context(), harness.Binary(t), "lsp", "--stdio", "--offline", "--data", c.data)
	var err error
	c.in, err = c.process.StdinPipe()
	check(t, err)
	out, err := c.process.StdoutPipe()
	check(t, err)
	c.out = bufio.NewReader(out)
	check(t, c.process.Start())
	return c
}

func (c *client) initialize() {
	c.ask("initialize", object{"rootUri": c.uri(""), "capabilities": object{"workspace": object{"workspaceEdit": object{"documentChanges": true}}}}, nil)
	c.tell("initialized", object{})
}

func (c *client) uri(name string) string {
	return (&url.URL{Scheme: "file", Path: filepath.Join(c.dir, name)}).String()
}

func (c *client) write(content string) {
	_, err := fmt.Fprintf(c.in, "Content-Length: %d\r\nContent-Type: application/vscode-jsonrpc; charset=utf-8\r\n\r\n%s", len(content), content)
	check(c.t, err)
}

func (c *client) send(message object) {
	message["jsonrpc"] = "2.0"
	content, err := json.Marshal(message)
	check(c.t, err)
	c.write(string(content))
}

func (c *client) tell(method string, params object) {
	c.send(object{"method": method, "params": params})
}

// answer reads up to the next answer, and notes the diagnostics on the way.
func (c *client) answer(result any) *refusal {
	c.t.Helper()
	for {
		header, err := textproto.NewReader(c.out).ReadMIMEHeader()
		check(c.t, err)
		length, err := strconv.Atoi(header.Get("Content-Length"))
		check(c.t, err)
		var m struct {
			Method string
			Result json.RawMessage
			Error  *refusal
			Params struct {
				URI, Message string
				Diagnostics  []diagnostic
			}
		}
		check(c.t, json.NewDecoder(io.LimitReader(c.out, int64(length))).Decode(&m))
		switch {
		case m.Method == "textDocument/publishDiagnostics":
			c.diagnostics[m.Params.URI] = m.Params.Diagnostics
		case m.Method != "":
			c.t.Errorf("%s: %s", m.Method, m.Params.Message)
		case m.Error == nil && result != nil:
			check(c.t, json.Unmarshal(m.Result, result))
			fallthrough
		default:
			return m.Error
		}
	}
}

func (c *client) try(method string, params object, result any) *refusal {
	c.t.Helper()
	c.last++
	c.send(object{"id": c.last, "method": method, "params": params})
	return c.answer(result)
}

func (c *client) ask(method string, params object, result any) {
	c.t.Helper()
	if refused := c.try(method, params, result); refused != nil {
		c.t.Fatalf("%s: %s", method, refused.Message)
	}
}

func (c *client) text(uri string) string {
	if text, isOpen := c.open[uri]; isOpen {
		return text
	}
	u, err := url.Parse(uri)
	check(c.t, err)
	data, err := os.ReadFile(u.Path)
	check(c.t, err)
	return string(data)
}

func (c *client) show(uri string) {
	c.open[uri] = c.text(uri)
	c.tell("textDocument/didOpen", object{"textDocument": object{"uri": uri, "languageId": "yaml", "version": 1, "text": c.open[uri]}})
}

// at gives the parameters for the place of the ‸ in a text of a document.
func (c *client) at(uri, marked string) object {
	c.t.Helper()
	start := strings.Index(c.text(uri), strings.Replace(marked, "‸", "", 1))
	if start < 0 {
		c.t.Fatalf("%s has no %q", uri, marked)
	}
	lines := strings.Split(c.text(uri)[:start+strings.Index(marked, "‸")], "\n")
	place := object{"line": len(lines) - 1, "character": len(utf16.Encode([]rune(lines[len(lines)-1])))}
	return object{"textDocument": object{"uri": uri}, "position": place, "range": object{"start": place, "end": place}, "context": object{"includeDeclaration": true}}
}

func offset(text string, p position) int {
	lines := strings.SplitAfter(text, "\n")
	return len(strings.Join(lines[:p.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[p.Line]))[:p.Character])))
}

func (c *client) covered(l location) string {
	text := c.text(l.URI)
	return text[offset(text, l.Range.Start):offset(text, l.Range.End)]
}

// edit makes edits as an editor does, and tells the server of each by its range.
func (c *client) edit(uri string, edits ...textEdit) {
	if _, isOpen := c.open[uri]; !isOpen {
		c.show(uri)
	}
	text := c.open[uri]
	slices.SortStableFunc(edits, func(a, b textEdit) int { return offset(text, a.Range.Start) - offset(text, b.Range.Start) })
	var changes []object
	for _, e := range slices.Backward(edits) {
		text = text[:offset(text, e.Range.Start)] + e.NewText + text[offset(text, e.Range.End):]
		changes = append(changes, object{"range": e.Range, "text": e.NewText})
	}
	c.open[uri] = text
	c.tell("textDocument/didChange", object{"textDocument": object{"uri": uri, "version": c.last + 1}, "contentChanges": changes})
}

func (c *client) insert(uri, marked, text string) {
	place := c.at(uri, marked)["position"].(object)
	p := position{place["line"].(int), place["character"].(int)}
	c.edit(uri, textEdit{span{p, p}, text})
}

func (c *client) apply(edit workspaceEdit) {
	for _, change := range edit.DocumentChanges {
		if _, isOpen := c.open[change.TextDocument.URI]; isOpen != (change.TextDocument.Version != nil) {
			c.t.Errorf("the edit of %s has the wrong version", change.TextDocument.URI)
		}
		c.edit(change.TextDocument.URI, change.Edits...)
	}
}

func (c *client) rename(uri, marked, to string) {
	c.t.Helper()
	params, edit := c.at(uri, marked), workspaceEdit{}
	params["newName"] = to
	c.ask("textDocument/rename", params, &edit)
	c.apply(edit)
}

// problems gives a document's diagnostics, which come before the answer to any later request.
func (c *client) problems(uri string) []diagnostic {
	c.ask("textDocument/documentSymbol", object{"textDocument": object{"uri": uri}}, nil)
	return c.diagnostics[uri]
}
