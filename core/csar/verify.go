package csar

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Verify compares files, sorted by path and with their digests, with what the
// metadata records. Its error names each file that differs, is missing, or has
// been added to an archive whose manifest is complete.
func (m Meta) Verify(files []File) error {
	var problems []error
	for _, f := range files {
		problems = append(problems, m.VerifyFile(f))
	}
	for _, name := range slices.Sorted(maps.Keys(m.Digests)) {
		if _, ok := Find(files, name); !ok && !IsMeta(name) {
			problems = append(problems, fmt.Errorf("%s is listed in %s but is missing", name, MetaPath))
		}
	}
	return errors.Join(problems...)
}

// VerifyFile compares one file with what the metadata records.
func (m Meta) VerifyFile(f File) error {
	switch recorded, ok := m.Digests[f.Path]; {
	case IsMeta(f.Path): // it cannot hold its own digest
	case ok && recorded != f.Digest:
		return fmt.Errorf("%s differs from its digest in %s", f.Path, MetaPath)
	case !ok && m.Complete:
		return fmt.Errorf("%s is not listed in %s", f.Path, MetaPath)
	}
	return nil
}
