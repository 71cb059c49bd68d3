package sources

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"sync"

	"libretto/core/csar"
	"libretto/core/load"
)

// archiveMark separates the location of an imported archive from a path inside it.
const archiveMark = "!/"

// mounts gives the files of imported archives, for their artifacts. It is safe for concurrent use.
type mounts struct {
	mu       sync.Mutex
	imported map[string][]byte
	roots    map[string]root
}

// note remembers an import if it is an archive.
func (m *mounts) note(location string, data []byte) {
	if !csar.IsArchive(data[:min(len(data), csar.HeadSize)]) {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.imported == nil {
		m.imported, m.roots = map[string][]byte{}, map[string]root{}
	}
	m.imported[location] = data
}

// around returns the imported archive in which a location lies, or nil.
func (m *mounts) around(location string) (outer string, data []byte) {
	outer, _, isInside := strings.Cut(location, archiveMark)
	name := outer
	if !load.HasScheme(outer) { // the loader reads a file without its pin
		name, _, _ = strings.Cut(outer, "#sha256=")
	}
	if !isInside {
		return "", nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return outer, m.imported[name]
}

func (m *mounts) holds(location string) bool {
	_, data := m.around(location)
	return data != nil
}

// root returns the files of the archive that holds a location, each with its whole location as its path.
func (m *mounts) root(location string) (root, error) {
	outer, data := m.around(location)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.roots[outer] != nil {
		return m.roots[outer], nil
	}
	archive, err := csar.Read(bytes.NewReader(data), csar.Options{Digests: true})
	if err != nil {
		return nil, err
	}
	files := slices.Clone(archive.Files)
	for i := range files {
		files[i].Path = outer + archiveMark + files[i].Path
	}
	m.roots[outer] = listed{files: files, content: func(f csar.File) (io.ReadCloser, error) {
		f.Path = strings.TrimPrefix(f.Path, outer+archiveMark)
		if content, err := archive.Open(f); err == nil {
			return content, nil
		}
		return streamEntry(data, archive.Entry(f.Path)), nil
	}}
	return m.roots[outer], nil
}

// streamEntry passes over an archive again, for an entry that was too large to hold.
func streamEntry(data []byte, name string) io.ReadCloser {
	r, w := io.Pipe()
	go func() {
		_, err := csar.Read(bytes.NewReader(data), csar.Options{Visit: func(entry csar.File, content io.Reader) (err error) {
			if entry.Path == name {
				_, err = io.Copy(w, content)
			}
			return err
		}})
		w.CloseWithError(err)
	}()
	return r
}
