package csar

import (
	"errors"
	"io"
	"slices"
)

// SealOptions say what metadata an archive gets.
type SealOptions struct {
	// Legacy asks for CSAR 1.1, which tools for TOSCA 1.x need, in place of 2.0.
	Legacy bool
	// Sign, if set, returns a detached CMS signature in PEM, of a new SOL004 manifest.
	Sign func(manifest []byte) ([]byte, error)
}

// Sealed is a package with its final metadata. It always gives the same bytes.
type Sealed struct {
	// Outdated is the manifest that no longer matched the files and was written anew, or nil.
	Outdated *Manifest

	content  Package
	manifest []byte // if it is new
}

// Seal settles a package's metadata, so that the archive verifies. TOSCA.meta
// gets every file's digest. A SOL004 manifest is kept for as long as it is true,
// together with the TOSCA.meta that it vouches for, so a signature survives.
func (p Package) Seal(opt SealOptions) (*Sealed, error) {
	if err := CheckFiles(p.Files); err != nil {
		return nil, err
	}
	if err := p.Meta.CheckDefinitions(func(name string) bool { return !IsMeta(name) && p.Exists(name) }); err != nil {
		return nil, err
	}
	manifest, err := p.Manifest()
	switch {
	case err != nil:
		return nil, err
	case opt.Sign != nil:
		return p.relist(manifest, opt)
	case manifest == nil:
		return &Sealed{content: p.withNewMeta(opt)}, nil
	}

	kept, isPossible := p, true
	if manifest.PinsMeta() {
		kept.Meta, isPossible = p.asRead()
		isPossible = isPossible && (!opt.Legacy || kept.Meta.Path == LegacyMetaPath) && kept.Meta.Verify(p.Files) == nil
	} else {
		kept = p.withNewMeta(opt)
	}
	if isPossible {
		if problems, err := kept.compare(manifest.checksums()); err != nil || len(problems) == 0 {
			return &Sealed{content: kept}, err
		}
	}
	sealed, err := p.relist(manifest, opt)
	if err == nil {
		sealed.Outdated = manifest
	}
	return sealed, err
}

// Write seals the package as CSAR 2.0, and writes it.
func (p Package) Write(w io.Writer, format Format) error {
	sealed, err := p.Seal(SealOptions{})
	if err != nil {
		return err
	}
	return sealed.Write(w, format)
}

func (p Package) withNewMeta(opt SealOptions) Package {
	p.Meta.Complete, p.Meta.Digests = true, make(map[string]string, len(p.Files))
	for _, f := range p.Files {
		p.Meta.Digests[f.Path] = f.Digest
	}
	if p.Meta.Path, p.Meta.Version = MetaPath, version; opt.Legacy {
		p.Meta.Path, p.Meta.Version = LegacyMetaPath, legacyVersion
	}
	p.Meta.Text = p.Meta.Bytes()
	return p
}

// relist writes a new manifest. It holds the digest of TOSCA.meta, which therefore cannot hold the manifest's.
func (p Package) relist(old *Manifest, opt SealOptions) (*Sealed, error) {
	name := p.Meta.ManifestPath()
	if name == p.Meta.Entry || slices.Contains(p.Meta.Others, name) {
		return nil, errors.New("the manifest cannot be one of the definitions")
	}
	if old == nil {
		old = &Manifest{}
	}
	if p.Meta.etsiKey(manifestKey) == "" {
		p.Meta.Extra = slices.Concat(p.Meta.Extra, Block{{etsiPrefix + manifestKey, quote(name)}})
	}
	p.Files = slices.DeleteFunc(slices.Clone(p.Files), func(f File) bool { return f.Path == name })
	p = p.withNewMeta(opt)

	text := old.relist(slices.Concat([]File{describe(p.Meta.Path, p.Meta.Text)}, p.Files))
	if opt.Sign != nil {
		signature, err := opt.Sign(text)
		if err != nil {
			return nil, err
		}
		text = append(text, signature...)
	}
	p.Files = append(p.Files, describe(name, text))
	Sort(p.Files)
	return &Sealed{content: p, manifest: text}, CheckFiles(p.Files)
}
