package csar

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Verify checks the digests that TOSCA.meta and a SOL004 manifest record, and
// any further checksums. It returns how many files have one. Its error names each file at fault.
func (p Package) Verify(more ...Checksum) (verified int, err error) {
	claims := slices.Concat(p.Meta.otherChecksums(), more)
	manifest, err := p.Manifest()
	if err != nil {
		return 0, err
	}
	if manifest != nil {
		claims = append(claims, manifest.checksums()...)
	}
	// What TOSCA.meta's own digests show is said once.
	claims = slices.DeleteFunc(claims, func(c Checksum) bool {
		return isSHA256(c.Algorithm) && strings.EqualFold(p.Meta.Digests[c.Path], c.Sum)
	})
	problems, err := p.compare(claims)
	if err != nil {
		return 0, err
	}
	if name := p.Meta.etsiKey(manifestKey); name != "" && manifest == nil && !p.Meta.Complete {
		problems = append(problems, fmt.Errorf("the manifest %s is named in %s but is missing", name, MetaPath))
	}

	claimed := map[string]bool{p.Meta.ManifestPath(): manifest != nil && manifest.Signature != nil}
	for _, c := range claims {
		claimed[c.Path] = true
	}
	for _, f := range p.Files {
		if claimed[f.Path] || p.Meta.Digests[f.Path] != "" {
			verified++
		}
	}
	return verified, errors.Join(p.Meta.Verify(p.Files), errors.Join(problems...))
}

// CheckCovered makes sure that a signature of the manifest vouches for all of
// the package: each file must match a digest there that cannot be forged.
func (p Package) CheckCovered(manifest *Manifest) error {
	claims := manifest.checksums()
	problems, err := p.compare(claims)
	if err != nil {
		return err
	}
	covered := map[string]bool{manifest.Path: true, p.Meta.CertificatePath(): true, "": true}
	for _, c := range claims {
		covered[c.Path] = covered[c.Path] || c.isStrong()
	}
	for _, name := range append(Paths(p.Files), p.Meta.Path) {
		if !covered[name] {
			problems = append(problems, fmt.Errorf("%s is not covered by the signature: %s has no SHA-2 digest of it", name, manifest.Path))
		}
	}
	if _, isSame := p.asRead(); !isSame {
		problems = append(problems, errors.New("the entry or the other definitions are not those that were signed"))
	}
	return errors.Join(problems...)
}

// otherChecksums returns the digests in TOSCA.meta that are not SHA-256.
func (m Meta) otherChecksums() []Checksum {
	var claims []Checksum
	for _, block := range m.Blocks {
		c := Checksum{Path: blockName(block), Algorithm: block.get("Algorithm"), Sum: block.get("Hash"), By: MetaPath}
		if c.Sum != "" && CheckPath(c.Path) == nil && !IsMeta(c.Path) {
			claims = append(claims, c)
		}
	}
	return claims
}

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
	case !ok && m.Complete && f.Path != m.etsiKey(manifestKey): // a manifest may hold the digest of TOSCA.meta
		return fmt.Errorf("%s is not listed in %s", f.Path, MetaPath)
	}
	return nil
}
