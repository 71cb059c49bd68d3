package load

import (
	"cmp"
	"errors"
	"io/fs"
	"net/url"
	"path"
	"strings"
)

// archiveMark separates the location of an archive from a path inside it.
const archiveMark = "!/"

// HasScheme reports whether a reference or location is a URL, not a path.
func HasScheme(reference string) bool {
	scheme, _, found := strings.Cut(reference, "://")
	return found && scheme != "" && !strings.Contains(scheme, "/")
}

// A base is a place from which references are taken. Both parts are "" or end in a slash.
type base struct{ folder, root string }

func (u *Unit) base() base { return base{folderOf(cmp.Or(u.origin, u.Location)), u.root} }

func folderOf(location string) string {
	if HasScheme(location) && !strings.Contains(location, archiveMark) {
		location, _, _ = strings.Cut(location, "?")
	}
	return location[:strings.LastIndexByte(location, '/')+1]
}

// originOf gives the root of the repository in which a location lies, if nothing else is known of it.
func originOf(location string) string {
	if !HasScheme(location) {
		return ""
	}
	u, err := url.Parse(location)
	if err != nil || u.Scheme == "file" {
		return folderOf(location)
	}
	return u.ResolveReference(&url.URL{Path: "/"}).String()
}

func (u *Unit) repositoryBase(address string) (base, error) {
	location, err := u.base().resolve(address)
	folder := strings.TrimSuffix(location, "/") + "/"
	if location == "." {
		folder = ""
	}
	return base{folder, folder}, err
}

// resolve gives the location that a reference means (§6.8.2.2).
func (b base) resolve(reference string) (string, error) {
	if HasScheme(reference) {
		if strings.HasPrefix(strings.ToLower(reference), "file:") && strings.HasPrefix(strings.ToLower(b.folder), "http") {
			return "", errors.New("a downloaded file cannot refer to one on this machine")
		}
		return reference, nil
	}
	if IsBuiltin(reference) {
		b, reference = base{builtinMark, builtinMark}, strings.TrimPrefix(reference, builtinMark)
	}
	reference = strings.TrimPrefix(reference, "file:")
	folder := b.folder
	if strings.HasPrefix(reference, "/") {
		folder, reference = b.root, strings.TrimLeft(reference, "/")
	}
	for _, mark := range []string{archiveMark, builtinMark} {
		if outer, inner, found := strings.Cut(folder, mark); found {
			if inner = path.Join(inner, reference); !fs.ValidPath(inner) {
				return "", errors.New("the path leaves its archive or profile")
			}
			return outer + mark + inner, nil
		}
	}
	if !HasScheme(folder) {
		return path.Join(".", folder, reference), nil
	}
	u, err := url.Parse(folder)
	if err == nil {
		u, err = u.Parse("./" + reference)
	}
	if err != nil { // which may quote a piece of a password
		return "", errors.New("that does not make a valid URL")
	}
	return u.String(), nil
}

// Locate finds the file of an artifact that unit defines. It is taken from the unit's folder or,
// as many archives have it, from the root. A download is not looked for, and counts as found.
func (p *Program) Locate(unit *Unit, file string) (location string, found bool) {
	var first string
	for _, b := range []base{unit.base(), {unit.root, unit.root}} {
		location, err := b.resolve(file)
		if err == nil && p.exists(location) {
			return location, true
		}
		if first == "" {
			first = location
		}
	}
	return first, false
}

// LocateIn gives the location of a file in a repository, which unit defines at address.
func (u *Unit) LocateIn(address, file string) (string, error) {
	repository, err := u.repositoryBase(address)
	if err != nil {
		return "", err
	}
	return repository.resolve(file)
}

// ReadArtifact gives the content of a file that evaluation itself needs, as a function's code.
func (p *Program) ReadArtifact(location string) ([]byte, error) {
	if archive, path := p.inArchive(location); archive != nil {
		return archive.Read(path)
	}
	return p.src.Read(location)
}

func (p *Program) exists(location string) bool {
	if archive, path := p.inArchive(location); archive != nil {
		return archive.Exists(path)
	}
	if IsBuiltin(location) {
		_, err := fs.Stat(builtinFiles, builtinPath(location))
		return err == nil
	}
	return HasScheme(location) && !strings.HasPrefix(location, "file:") && !strings.HasPrefix(location, "catalog:") || p.src.Exists(location)
}
