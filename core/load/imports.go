package load

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"slices"
	"strings"

	"libretto/core/csar"
	"libretto/core/diag"
	"libretto/core/model"
)

// pinMark starts the digest to which an import is pinned.
const pinMark = "#sha256="

// followImports loads what a unit imports. Imports from a repository come last, as another import may define it.
func (l *loader) followImports(unit *Unit) {
	for _, fromRepository := range []bool{false, true} {
		for _, decl := range unit.File.Imports {
			if decl.Repository.Given() == fromRepository {
				unit.Imports = append(unit.Imports, Import{decl, l.follow(unit, decl)})
			}
		}
	}
}

func (l *loader) follow(unit *Unit, decl *model.Import) *Unit {
	if decl.Profile.Text != "" {
		return l.importProfile(unit, decl.Profile)
	}
	if decl.URL.Text == "" {
		return nil
	}
	base, ok := l.importBase(unit, decl)
	if !ok {
		return nil
	}
	reference := decl.URL.Text
	if _, fragment, found := strings.Cut(reference, "#"); found && !strings.Contains(reference, pinMark) &&
		(HasScheme(reference) || strings.HasPrefix(strings.ToLower(fragment), "sha")) { // to pass over it would leave the import unpinned
		l.diags.Add(diag.ImportFailed, decl.URL.Span, "the only fragment that an import may have is %sHEX, which pins it to a digest", pinMark)
		return nil
	}
	if plain, err := url.PathUnescape(reference); err == nil && !HasScheme(reference) && !HasScheme(base.folder) {
		reference = plain
	}
	location, err := base.resolve(reference)
	if err == nil {
		parent := &Unit{root: base.root, Profile: unit.Profile}
		if HasScheme(decl.URL.Text) {
			parent.root = originOf(location)
		}
		var imported *Unit
		if imported, err = l.load(location, parent); err == nil {
			return imported
		}
	}
	report := l.diags.Add(codeOf(err), decl.URL.Span, "cannot import %q: %s", decl.URL.Text, reason(err))
	if found := unit.search(key{model.RepositoryKind, decl.Repository.Text}); found.Declaration != nil &&
		found.Repository.Credential != nil && found.Repository.Credential.Kind != model.Literal {
		report.Message += "; an import is read before the inputs, so it gets only a credential that is written out"
	} else if strings.Contains(decl.URL.Text, `\`) && diag.Redact(decl.URL.Text) == decl.URL.Text {
		report.Message += "; paths in TOSCA are written with /"
		report.OfferText(strings.ReplaceAll(decl.URL.Text, `\`, "/"))
	} else if other := otherExtension(location); errors.Is(err, fs.ErrNotExist) && other != location && !HasScheme(other) && l.src.Exists(other) {
		report.Suggest(decl.URL.Text, slices.Values([]string{otherExtension(decl.URL.Text)}))
	}
	return nil
}

func otherExtension(name string) string {
	if stem, found := strings.CutSuffix(name, ".yml"); found {
		return stem + ".yaml"
	} else if stem, found := strings.CutSuffix(name, ".yaml"); found {
		return stem + ".yml"
	}
	return name
}

// importBase gives the place from which an import's URL is taken: the file, or a repository.
func (l *loader) importBase(unit *Unit, decl *model.Import) (base, bool) {
	name := decl.Repository
	if !name.Given() {
		return unit.base(), true
	}
	found := unit.search(key{model.RepositoryKind, name.Text})
	switch {
	case name.Text == "":
	case HasScheme(decl.URL.Text):
		l.diags.Add(diag.ConflictingKeynames, name.Span, "an import with a full URL takes no repository")
	case found.Declaration == nil:
		if !found.Unsure {
			l.diags.Add(diag.UnknownName, name.Span, "there is no repository %q", name.Text).Suggest(name.Text, l.Names(unit, model.RepositoryKind))
		}
	case found.Repository.URL == nil:
	case found.Repository.URL.Word() == "":
		l.diags.Add(diag.ImportFailed, name.Span, "the URL of repository %q must be written out for an import to use it", name.Text)
	default:
		repository, err := found.Unit.repositoryBase(found.Repository.URL.Word())
		if err != nil {
			l.diags.Add(diag.ImportFailed, name.Span, "cannot import from repository %q: %v", name.Text, err)
		}
		if credential := found.Repository.Credential; credential != nil && credential.Kind == model.Literal && l.signIn != nil {
			l.signIn(repository.folder, credential.Value)
		}
		return repository, err == nil
	}
	return base{}, false
}

// findProfile looks among the built-in profiles, then in the archive that a unit lies in, then in the Source.
func (l *loader) findProfile(unit *Unit, name string) (string, error) {
	if location, builtin := builtinProfiles()[name]; builtin {
		return location, nil
	}
	if archive, path := l.inArchive(unit.Location); archive != nil {
		if found, err := archive.Profile(name); !errors.Is(err, fs.ErrNotExist) {
			return strings.TrimSuffix(unit.Location, path) + found, err
		}
	}
	return l.src.Profile(name)
}

func (l *loader) importProfile(importer *Unit, name model.Name) *Unit {
	location, err := l.findProfile(importer, name.Text)
	if errors.Is(err, fs.ErrNotExist) {
		l.diags.Add(diag.ImportFailed, name.Span, "no profile is named %q: it is not built in or published, and no file in the project or under --profiles has that name", name.Text).
			Suggest(name.Text, slices.Values(BuiltinProfiles()))
		return nil
	}
	if err == nil {
		var unit *Unit
		if unit, err = l.load(location, &Unit{root: folderOf(location)}); err == nil {
			return unit
		}
	}
	l.diags.Add(codeOf(err), name.Span, "cannot import profile %q: %s", name.Text, reason(err))
	return nil
}

// read fetches a location within the limits, and holds it to its pin.
func (l *loader) read(location string) ([]byte, error) {
	if IsBuiltin(location) {
		return ReadBuiltin(location)
	}
	if len(l.units) >= MaxFiles || l.size > MaxBytes {
		return nil, &codedError{diag.LimitExceeded, fmt.Sprintf("the imports pass the limit of %d files or %d MiB", MaxFiles, MaxBytes>>20)}
	}
	if archive, path := l.inArchive(location); archive != nil {
		data, err := archive.Read(path)
		l.size += len(data)
		return data, err
	}
	path, pin, pinned := strings.Cut(location, pinMark)
	if HasScheme(location) {
		path = location // a download that is pinned can come from a cache without asking
	}
	data, err := l.src.Read(path)
	if err != nil {
		return nil, err
	}
	if pinned {
		if sum := sha256.Sum256(data); !strings.EqualFold(pin, hex.EncodeToString(sum[:])) {
			return nil, &codedError{diag.DigestMismatch, fmt.Sprintf("its SHA-256 digest is %x, not the one that it is pinned to", sum)}
		}
	}
	l.size += len(data)
	if data == nil {
		data = []byte{} // in a Memory, nil is not empty but unloaded
	}
	l.Files[path] = data
	return data, nil
}

// mount makes the files of an archive readable, and gives the location of its main file. For
// content that is no archive it gives "".
func (l *loader) mount(location string, data []byte) (string, error) {
	if !csar.IsArchive(data[:min(len(data), csar.HeadSize)]) {
		return "", nil
	}
	if strings.Contains(location, archiveMark) {
		return "", errors.New("an archive inside an imported archive cannot be imported")
	}
	meta, files, err := csar.Definitions(data)
	if err != nil {
		return "", err
	}
	l.archives[location] = files
	return location + archiveMark + meta.Entry, nil
}

func (p *Program) inArchive(location string) (Memory, string) {
	archive, path, found := strings.Cut(location, archiveMark)
	if !found {
		return nil, ""
	}
	return p.archives[archive], path
}
