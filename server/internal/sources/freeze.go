package sources

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"libretto/core/catalog"
	"libretto/core/check"
	"libretto/core/csar"
	"libretto/server/internal/archives"
	"libretto/server/internal/store"
)

// Frozen says what a copy for the catalog holds for other designs, and which private paths it lacks.
type Frozen struct {
	Offer   catalog.Offer
	LeftOut []string
}

// Freeze copies a source into a draft together with all that it takes from elsewhere, so that the tree is a CSAR that
// stands alone. What an archive leaves out stays out, and so does the data directory.
func (s *Source) Freeze(draft *store.Draft, design *check.Design, dataDir string) (frozen Frozen, err error) {
	bundle, err := s.Bundle()
	if err != nil {
		return frozen, err
	}
	own, err := s.root.list(".")
	if err != nil {
		return frozen, err
	}
	draft.Meta = s.meta
	draft.Meta.Others = slices.Concat(s.Others, bundle.Substitutions)
	for _, f := range csar.WithoutMeta(own) {
		data, wasChecked := design.Program.Files[f.Path]
		switch _, isReplaced := bundle.Files[f.Path]; {
		case isReplaced:
		case s.isPrivate(f.Path, dataDir):
			if frozen.LeftOut = append(frozen.LeftOut, f.Path); wasChecked || isArtifact(design, f.Path) {
				return frozen, fmt.Errorf("it needs %s, which is private by its name and is never published", f.Path)
			}
		case wasChecked: // a file on the disk may have changed since
			err = draft.Add(f.Path, f.Executable, bytes.NewReader(data))
		default:
			err = s.keepFile(draft.Add, f)
		}
		if err != nil {
			return frozen, fmt.Errorf("%s: %w", f.Path, err)
		}
	}
	for name, extra := range bundle.Files {
		if err := draft.Add(name, extra.Executable, io.NewSectionReader(extra.Content, 0, extra.Content.Size())); err != nil {
			return frozen, err
		}
	}
	frozen.Offer = catalog.OfferOf(design, func(location string) (string, bool) {
		name := (&bundler{Source: s}).place(location)
		if _, isCopied := bundle.Files[name]; !isCopied && !isOwn(location) {
			return "", false // it lies in an imported archive
		}
		return name, isOwn(location) && !strings.HasPrefix(location, bundleFolder+"/")
	})
	return frozen, nil
}

func (s *Source) isPrivate(location, dataDir string) bool {
	name, _ := filepath.Abs(s.Display(location)) // fails only without a working directory
	return archives.HasPrivate(location) || s.dir != "" && strings.HasPrefix(name, dataDir+string(filepath.Separator))
}

func isArtifact(design *check.Design, location string) bool {
	return slices.ContainsFunc(design.Artifacts(), func(a *check.Artifact) bool { return fileOf(design.Program, a) == location })
}
