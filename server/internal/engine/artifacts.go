package engine

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"libretto/core/csar"
	"libretto/core/graph"
	"libretto/core/load"
	"libretto/server/internal/blob"
	"libretto/server/internal/sources"
	"libretto/server/internal/store"
)

// artifacts reads each of a design's artifacts once, and remembers the first that is faulty.
type artifacts struct {
	src           *sources.Source
	digests       map[string]string // by location
	verified      map[checksum]bool
	scriptFolders map[string]bool
	problem       error
	missing       bool // the problem is that a file is not there
}

type checksum struct{ location, algorithm, sum string }

func newArtifacts(src *sources.Source) artifacts {
	return artifacts{src: src, digests: map[string]string{}, verified: map[checksum]bool{}, scriptFolders: map[string]bool{}}
}

// digest gives a text that changes with an artifact's content. A download is known by its address and checksum.
func (as *artifacts) digest(a *graph.Artifact) string {
	declared := checksum{a.Location, a.Algorithm, a.Checksum.Reveal().Text()}
	if isDownload(a.Location) {
		return blob.Digest([]byte(declared.location + "\x00" + declared.sum))
	}
	digest, known := as.digests[a.Location]
	var err error
	switch {
	case a.Missing:
		err = fs.ErrNotExist
	case a.Location == "":
		err = errors.New("its name must be known before anything runs")
	case !known:
		digest, err = as.contentDigest(a.Location)
		as.digests[a.Location] = digest
	}
	if err == nil && declared.sum != "" && !as.verified[declared] {
		as.verified[declared], err = true, as.verify(declared)
	}
	if err != nil && as.problem == nil {
		as.problem, as.missing = refuse("the artifact %s cannot be used: %v", a.File, err), a.Missing
	}
	return digest
}

func (as *artifacts) contentDigest(location string) (string, error) {
	if load.IsBuiltin(location) { // by its name, or a release that mends a script would change every node that uses it
		return blob.Digest([]byte(location)), nil
	}
	files, err := as.src.List(location)
	if err != nil {
		return "", err
	}
	var listing []byte
	for _, f := range files {
		if f.Digest == "" {
			if f.Digest, err = as.sum(f.Path, sha256.New()); err != nil {
				return "", err
			}
		}
		listing = fmt.Appendf(listing, "%s %s\x00", f.Digest, strings.TrimPrefix(f.Path, location))
	}
	return blob.Digest(listing), nil
}

func (as *artifacts) verify(c checksum) error {
	h, err := newHash(c.algorithm)
	if err != nil {
		return err
	}
	sum, err := as.sum(c.location, h)
	if err == nil && !strings.EqualFold(sum, c.sum) {
		return errChecksum(c.algorithm, sum)
	}
	return err
}

const defaultAlgorithm = "SHA-256"

func newHash(algorithm string) (hash.Hash, error) {
	return csar.NewHash(cmp.Or(algorithm, defaultAlgorithm))
}

func errChecksum(algorithm, sum string) error {
	return fmt.Errorf("its %s checksum is %s, not the one that the template gives", cmp.Or(algorithm, defaultAlgorithm), sum)
}

func (as *artifacts) sum(location string, h hash.Hash) (string, error) {
	content, err := openArtifact(as.src, location)
	if err != nil {
		return "", err
	}
	defer content.Close()
	_, err = io.Copy(h, content)
	return hex.EncodeToString(h.Sum(nil)), err
}

func openArtifact(src *sources.Source, location string) (io.ReadCloser, error) {
	if !load.IsBuiltin(location) {
		return src.Open(location)
	}
	data, err := load.ReadBuiltin(location)
	return io.NopCloser(bytes.NewReader(data)), err
}

// keep copies the template and its artifacts into a draft. Scripts use files that nothing declares,
// so those are copied too, unless they are or lie in one of the private paths.
func (as *artifacts) keep(draft *store.Draft, private []string) error {
	undeclared, err := as.undeclared(private)
	if err != nil {
		return err
	}
	return as.src.Keep(draft, slices.AppendSeq(undeclared, maps.Keys(as.digests)))
}

// undeclared is neighbours without the private ones.
func (as *artifacts) undeclared(private []string) ([]string, error) {
	files, err := as.neighbours()
	return slices.DeleteFunc(files, func(location string) bool {
		name, _ := filepath.Abs(as.src.Display(location))
		return slices.ContainsFunc(private, func(root string) bool {
			root, _ = filepath.Abs(root)
			return name == root || strings.HasPrefix(name, root+string(filepath.Separator))
		})
	}), err
}

// neighbours lists the files that scripts may use: all those of a directory, an archive or a project.
// The folder of a lone file may be anything, such as a home directory, so it has only the scripts' folders below that.
func (as *artifacts) neighbours() ([]string, error) {
	if len(as.scriptFolders) == 0 {
		return nil, nil
	}
	files, err := as.src.Files()
	if err != nil || len(files) > 0 {
		return files, err
	}
	for folder := range as.scriptFolders {
		if base := path.Base(folder); base == "." || base == ".." || strings.Contains(folder, ":") {
			continue
		}
		listed, err := as.src.List(folder)
		if err != nil {
			return nil, err
		}
		for _, f := range listed {
			files = append(files, f.Path)
		}
	}
	return files, nil
}
