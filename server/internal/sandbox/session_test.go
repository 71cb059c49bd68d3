package sandbox

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestResultsAsOtherLanguagesWriteThem(t *testing.T) {
	for _, c := range []struct{ line, outputs, failure string }{
		{`{"result":{"outputs":{"id":7}}}`, `{"id":7}`, ""},
		{`{"result":{"outputs":"id: 7"}}`, "id: 7", ""},
		{`{"result":{"outputs":null,"error":null}}`, "", ""},
		{`{"result":{"eror":"no"}}`, "", `unknown field "eror"`},
		{`{"result":{},"keep":{"name":"a","value":"b"}}`, "", "only one call"},
	} {
		b := newBench(t)
		b.Request.Operation, b.Request.Inputs["text"] = "say", []byte(c.line)
		outputs, err := builtin.Run(t.Context(), unruly, b.Job)
		if c.failure != "" {
			wantError(t, err, c.failure)
		} else if err != nil || outputs != c.outputs {
			t.Errorf("%s gave %q, %v", c.line, outputs, err)
		}
	}
}

func TestACallWithAMisspeltFieldDoesNothing(t *testing.T) {
	b := newBench(t)
	b.Request.Operation, b.Request.Inputs["call"] = "call", []byte(`{"write":{"path":"key","privat":true}}`)
	if _, err := builtin.Run(t.Context(), unruly, b.Job); err != nil || !strings.Contains(b.log(), "privat") {
		t.Errorf("got %s, %v", b.log(), err)
	}
	if files, _ := b.Workspace.Files(); len(files) > 0 {
		t.Errorf("it has written %v", files)
	}
}

// FuzzSession has a plugin write anything to its standard output.
func FuzzSession(f *testing.F) {
	f.Add(`{"write":{"path":"a/b","data":"aGk="}}` + "\n" + `{"read":{"path":"a/b"}}` + "\n" + `{"remove":{"path":"a/b"}}` + "\n")
	f.Add(`{"write":{"path":"../beside"}}` + "\n" + `{"exec":{"command":[]}}` + "\n" + `{"read":{"artifact":"x"}}` + "\n")
	f.Add(`{"result":{}}` + "\nnull\n")
	f.Fuzz(func(t *testing.T, written string) {
		b := newBench(t)
		b.OpenArtifact = func(string) (io.ReadCloser, error) { return nil, fs.ErrNotExist }
		ctx, abort := context.WithCancelCause(t.Context())
		s, err := newSession(ctx, abort, &Plugin{}, b.Job)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := s.Write([]byte(written)); (err != nil) != (ctx.Err() != nil) {
			t.Errorf("the write gave %v, but the plugin's context %v", err, ctx.Err())
		}
		if beside, _ := os.ReadDir(filepath.Dir(b.dir)); len(beside) != 1 {
			t.Errorf("the workspace's parent holds %v", beside)
		}
	})
}
