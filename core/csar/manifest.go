package csar

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"libretto/core/source"
)

// The keys of TOSCA.meta that ETSI SOL004 adds. Before its version 2.6.1 they had no prefix.
const (
	etsiPrefix     = "ETSI-"
	manifestKey    = "Entry-Manifest"
	certificateKey = "Entry-Certificate"
)

const (
	signatureStart = "-----BEGIN CMS-----"
	signatureEnd   = "-----END CMS-----"
)

// etsiKey returns the path that one of ETSI's keys gives, or "".
func (m Meta) etsiKey(key string) string {
	return cleanMetaPath(unquote(cmp.Or(m.Extra.get(etsiPrefix+key), m.Extra.get(key))))
}

// etsiPath returns the path in a key, or else the entry's name with another extension, at the root.
func (m Meta) etsiPath(key, extension string) string {
	return cmp.Or(m.etsiKey(key), strings.TrimSuffix(path.Base(m.Entry), path.Ext(m.Entry))+extension)
}

// ManifestPath returns where the SOL004 manifest lies if there is one.
func (m Meta) ManifestPath() string { return m.etsiPath(manifestKey, ".mf") }

// CertificatePath returns where the signer's certificate lies if the signature does not hold it.
func (m Meta) CertificatePath() string { return m.etsiPath(certificateKey, ".cert") }

// Manifest is the manifest file of ETSI SOL004: the files' digests, and a signature of those.
type Manifest struct {
	Path string
	// Signature is CMS in PEM, or nil. It is detached, and covers Signed.
	Signature, Signed []byte

	sources []manifestSource
	// head and tail are the other lines: the metadata, and the sets of non-MANO artifacts.
	head, tail []string
}

type manifestSource struct {
	Checksum
	rest []string // its other lines, such as its own Signature
}

func (s manifestSource) isURL() bool { return strings.Contains(s.Path, "://") }

// ParseManifest reads a manifest.
func ParseManifest(name string, data []byte) (*Manifest, error) {
	m := &Manifest{Path: name, Signed: data}
	if i := bytes.Index(data, []byte("\n"+signatureStart)); i >= 0 {
		m.Signed, m.Signature = data[:i+1], data[i+1:]
		if _, after, _ := bytes.Cut(m.Signature, []byte(signatureEnd)); len(bytes.TrimSpace(after)) > 0 {
			return nil, fmt.Errorf("%s goes on after its signature", name)
		}
	}
	var current *manifestSource
	inSets := false
	for line := range strings.Lines(source.Plain(m.Signed)) {
		line = strings.TrimRight(line, " \t\r\n")
		key, value, _ := strings.Cut(line, ":")
		key, value = strings.ToLower(strings.TrimSpace(key)), unquote(strings.TrimSpace(value))
		switch {
		case line == "":
		case key == "non_mano_artifact_sets", inSets && (indentation(line) > 0 || line[0] == '#'):
			m.tail, current, inSets = append(m.tail, line), nil, true
		case key == "source":
			m.sources = append(m.sources, manifestSource{Checksum: Checksum{Path: metaName(value), By: name}})
			current, inSets = &m.sources[len(m.sources)-1], false
		case current == nil || key == "metadata":
			m.head, current, inSets = append(m.head, line), nil, false
		case key == "algorithm":
			current.Algorithm = value
		case key == "hash":
			current.Sum = value
		default:
			current.rest = append(current.rest, line)
		}
	}
	return m, nil
}

// checksums returns the claims about the package's own files. A manifest cannot hold its own digest.
func (m *Manifest) checksums() []Checksum {
	var claims []Checksum
	for _, s := range m.sources {
		if s.Sum != "" && !s.isURL() && s.Path != m.Path {
			claims = append(claims, s.Checksum)
		}
	}
	return claims
}

// Paths returns the files of the package that have a digest here.
func (m *Manifest) Paths() []string {
	var paths []string
	for _, c := range m.checksums() {
		paths = append(paths, c.Path)
	}
	return paths
}

// PinsMeta reports whether the manifest or its signature would suffer from a new TOSCA.meta.
func (m *Manifest) PinsMeta() bool {
	return m.Signature != nil || slices.ContainsFunc(m.Paths(), IsMeta)
}

// relist returns the manifest's text, unsigned, with the digests of these files in place of those that it had.
func (m *Manifest) relist(files []File) []byte {
	var text []byte
	add := func(lines ...string) {
		if len(lines) > 0 {
			text = fmt.Appendf(text, "%s\n\n", strings.Join(lines, "\n"))
		}
	}
	addSource := func(s manifestSource) {
		if s.Path != strings.TrimSpace(s.Path) || strings.IndexAny(s.Path, `"'`) == 0 {
			s.Path = strconv.Quote(s.Path)
		}
		lines := []string{"Source: " + s.Path}
		if s.Sum != "" {
			lines = append(lines, "Algorithm: "+s.Algorithm, "Hash: "+s.Sum)
		}
		add(append(lines, s.rest...)...)
	}

	add(m.head...)
	rest := map[string][]string{}
	for _, s := range m.sources {
		rest[s.Path] = s.rest
	}
	for _, f := range files {
		addSource(manifestSource{Checksum{Path: f.Path, Algorithm: algorithm, Sum: f.Digest}, rest[f.Path]})
	}
	for _, s := range m.sources {
		if s.isURL() {
			addSource(s)
		}
	}
	add(m.tail...)
	return text
}
