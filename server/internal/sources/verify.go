package sources

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"libretto/core/check"
	"libretto/core/csar"
	"libretto/core/load"
	"libretto/server/internal/archives"
	"libretto/server/internal/blob"
	"libretto/server/internal/fetch"
	"libretto/server/internal/signing"
)

// Verification is what is known of a sound archive.
type Verification struct {
	Files int `json:"files"`
	// Verified counts the files that have a recorded digest.
	Verified int `json:"verified"`
	// Signer is the subject of the certificate of an intact signature.
	Signer string `json:"signer,omitempty"`
	// Trusted says that the signer is trusted, and has signed every file.
	Trusted bool `json:"trusted"`
}

// Verify reads all of an archive or a directory. It checks the digests of
// TOSCA.meta and of a manifest, the checksums of artifacts, and any signature.
// If there are trusted certificates, there must be a signature that they vouch for.
func Verify(ctx context.Context, in *archives.Input, trusted signing.Trusted) (v Verification, err error) {
	isWrapped := false
	p, err := in.Package(ctx, func(e csar.Envelope) (err error) {
		isWrapped = true
		if v.Signer, err = trusted.Verify(e); err != nil {
			return fmt.Errorf("the wrapped archive: %w", err)
		}
		return nil
	})
	if err != nil {
		return v, err
	}
	s, err := newSource(ctx, Options{})
	if err != nil {
		return v, err
	}
	s.root = listed{files: p.Files, content: p.Open}
	s.setMeta(p.Meta)
	if v.Verified, err = p.Verify(declaredChecksums(s.Load(), p.Files)...); err != nil {
		return v, err
	}
	v.Files, v.Trusted = len(p.Files), len(trusted) > 0
	if isWrapped {
		v.Verified = v.Files
		return v, nil
	}
	if v.Signer, err = trusted.VerifyPackage(p); errors.Is(err, signing.ErrUnsigned) && len(trusted) == 0 {
		err = nil
	}
	return v, err
}

// declaredChecksums returns those that the definitions write out for files of the package.
func declaredChecksums(program *load.Program, files []csar.File) []csar.Checksum {
	var claims []csar.Checksum
	for _, a := range check.Check(program, check.Options{}).Artifacts() {
		if a.Checksum == nil || !a.Checksum.Final || !a.Checksum.Value.IsKnown() {
			continue
		}
		if location := fileOf(program, a); isOwn(location) && len(csar.Under(files, location)) == 0 {
			claims = append(claims, csar.Checksum{
				Path: location, Algorithm: cmp.Or(a.Decl.Algorithm.Text, "SHA-256"), Sum: a.Checksum.Value.Text(), By: a.Unit.Location,
			})
		}
	}
	return slices.Compact(claims)
}

// fileOf returns the location of an artifact, or "" if that depends on an input or a repository.
func fileOf(program *load.Program, a *check.Artifact) string {
	if a.Decl.File.Word() == "" || a.Decl.Repository.Given() {
		return ""
	}
	location, _ := program.Locate(a.Unit, a.Decl.File.Word())
	return location
}

// isOwn reports whether a location is a path within the source's root.
func isOwn(location string) bool {
	return fs.ValidPath(location) && !load.HasScheme(location) && !load.IsBuiltin(location) && !strings.Contains(location, archiveMark)
}

// Signer returns the name of the source's signer, or refuses a source that no
// trusted signer has signed as it is. It must come after Load, since the
// signature must cover each definition that was read, or a pin of it.
// An archive must have been opened with Options.Artifacts.
func (s *Source) Signer(trusted signing.Trusted) (string, error) {
	if s.isLone {
		return "", signing.ErrUnsigned
	}
	p, err := s.root.contents(s.ctx)
	if err != nil {
		return "", err
	}
	// A kept copy has the files of imported archives too. They are read from those archives, which are covered.
	p.Meta, p.Files = s.meta, slices.DeleteFunc(p.Files, func(f csar.File) bool { return s.mounts.holds(f.Path) })
	signer, err := trusted.VerifyPackage(p)
	if err != nil {
		return "", err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, location := range slices.Sorted(maps.Keys(s.read)) {
		f, _ := csar.Find(p.Files, location)
		if cmp.Or(f.Digest, fetch.PinOf(location)) != blob.Digest(s.read[location]) {
			return "", fmt.Errorf("the import %s is not covered by the signature; sign with --bundle, or pin it with #sha256=", s.Display(location))
		}
	}
	return signer, nil
}

// signedFiles returns the paths that a copy needs to verify as the source does.
func (s *Source) signedFiles() []string {
	if s.isLone {
		return nil
	}
	name := s.meta.ManifestPath()
	data, err := readDefinition(s.root, name)
	if err != nil {
		return nil
	}
	manifest, err := csar.ParseManifest(name, data)
	if err != nil || manifest.Signature == nil {
		return nil
	}
	return slices.DeleteFunc(append(manifest.Paths(), name, s.meta.CertificatePath()), func(name string) bool {
		return csar.IsMeta(name) || !isOwn(name) || !s.root.Exists(name)
	})
}
