package sandbox

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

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
