package api

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"libretto/core/csar"
	"libretto/server/internal/blob"
	"libretto/server/internal/store"
)

const (
	// maxMeasured bounds the content that is compressed once beforehand, just to tell a download's length.
	maxMeasured = 2 << 30
	// maxKnownSizes bounds the lengths that are remembered.
	maxKnownSizes = 4096
)

// archiveParameters are those of a route that calls serveCSAR.
var archiveParameters = []parameter{
	{name: "format", choices: []string{string(csar.TarGzip), string(csar.Tar), string(csar.Zip)}, description: "Left out, tar.gz."},
	{name: "csarVersion", choices: []string{"2.0", "1.1"}, description: "Left out, 2.0. 1.1 is for tools that know only TOSCA 1.x."},
}

func (s *Server) getCSAR(c *call) error {
	project, tree, err := s.revision(c)
	if err != nil {
		return err
	}
	return s.serveCSAR(c, project.Name, tree)
}

// serveCSAR keeps no copy of an archive. The same revision always gives the same
// bytes, so the rest of a broken download is written again from the start.
func (s *Server) serveCSAR(c *call, name string, tree *store.Tree) error {
	format := csar.Format(cmp.Or(c.QueryParam("format"), string(csar.TarGzip)))
	version := cmp.Or(c.QueryParam("csarVersion"), "2.0")
	sealed, err := s.Store.Package(c.ctx(), tree).Seal(csar.SealOptions{Legacy: version == "1.1"})
	if err != nil {
		return invalid("the project cannot be packed: %v", err)
	}
	tag := blob.Digest(fmt.Appendln(nil, s.Version, tree.ID, format, version))
	c.attach(name + "." + string(format))

	request := c.Request()
	if strings.Contains(request.Header.Get("Range"), ",") { // each part would cost a whole archive
		request.Header.Del("Range")
	}
	size, isKnown := s.archiveSizes.get(tag)
	if !isKnown && format != csar.Tar && csar.TotalSize(tree.Files) > maxMeasured && request.Header.Get("Range") == "" {
		c.Response().Header().Set("ETag", `"`+tag+`"`)
		c.Response().Header().Set("Accept-Ranges", "bytes")
		return sealed.Write(c.Response(), format)
	}
	if !isKnown {
		if size, err = sealed.Size(format); err != nil {
			return err
		}
		s.archiveSizes.put(tag, size)
	}
	content := &rewritten{size: size, write: func(w io.Writer) error { return sealed.Write(w, format) }}
	c.serveContent(tag, content)
	return content.finish()
}

// sizes remembers the lengths of archives, by their tags.
type sizes struct {
	mu    sync.Mutex
	byTag map[string]int64
}

func (s *sizes) get(tag string) (int64, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	size, found := s.byTag[tag]
	return size, found
}

func (s *sizes) put(tag string, size int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byTag == nil || len(s.byTag) >= maxKnownSizes {
		s.byTag = map[string]int64{}
	}
	s.byTag[tag] = size
}

// rewritten lets http.ServeContent serve one range of what a function writes.
type rewritten struct {
	size, offset int64
	write        func(io.Writer) error
	stream       *io.PipeReader
	result       chan error
}

func (r *rewritten) Seek(offset int64, whence int) (int64, error) {
	if r.stream != nil || whence == io.SeekCurrent {
		return 0, http.ErrNotSupported
	}
	if r.offset = offset; whence == io.SeekEnd {
		r.offset += r.size
	}
	return r.offset, nil
}

func (r *rewritten) Read(p []byte) (int, error) {
	if r.stream == nil {
		var w *io.PipeWriter
		r.stream, w = io.Pipe()
		r.result = make(chan error, 1)
		go func() {
			err := r.write(w)
			w.CloseWithError(err)
			r.result <- err
		}()
		if _, err := io.CopyN(io.Discard, r.stream, r.offset); err != nil {
			return 0, err
		}
	}
	return r.stream.Read(p)
}

// finish ends the writing, and returns any fault of its own.
func (r *rewritten) finish() error {
	if r.stream == nil {
		return nil
	}
	_ = r.stream.Close() // it never fails
	if err := <-r.result; !errors.Is(err, io.ErrClosedPipe) {
		return err
	}
	return nil
}
