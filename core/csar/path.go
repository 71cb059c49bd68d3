// Package csar reads and writes Cloud Service Archives (TOSCA 2.0 §17).
//
// Tarballs are read in one pass and written in one pass, so an archive of any
// size needs only the memory of its definitions. The package opens no files:
// its callers pass readers and writers.
package csar

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxPathLength = 1024
	maxNameLength = 255 // of one part of a path, as on most file systems
)

// File describes one file of an archive, a directory or a project.
type File struct {
	// Path is the slash-separated path from the root.
	Path       string `json:"path"`
	Size       int64  `json:"size"`
	Executable bool   `json:"executable"`
	// Digest is the SHA-256 of the content in hexadecimal, where it is known.
	Digest string `json:"digest,omitempty"`
}

// Find returns the file at a path in a list that is sorted by path.
func Find(files []File, name string) (File, bool) {
	i, found := search(files, name)
	if !found {
		return File{}, false
	}
	return files[i], true
}

// TotalSize returns the sum of the sizes of files.
func TotalSize(files []File) (size int64) {
	for _, f := range files {
		size += f.Size
	}
	return size
}

// Sort puts files in the order that Find needs.
func Sort(files []File) {
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
}

func search(files []File, name string) (int, bool) {
	return slices.BinarySearchFunc(files, name, func(f File, name string) int { return strings.Compare(f.Path, name) })
}

// CheckPath refuses a path that is not in its simplest form, that leaves its
// root, or that would mean something else on another system.
func CheckPath(name string) error {
	if problem := pathProblem(name); problem != "" {
		return fmt.Errorf("the path %.200q %s", name, problem)
	}
	return nil
}

func pathProblem(name string) string {
	switch {
	case len(name) > maxPathLength:
		return fmt.Sprintf("is longer than %d bytes", maxPathLength)
	case !utf8.ValidString(name):
		return "is not UTF-8"
	case strings.ContainsFunc(name, unicode.IsControl):
		return "holds a control character"
	case strings.Contains(name, `\`):
		return "holds a backslash"
	case strings.HasPrefix(name, "/"), len(name) > 2 && name[1:3] == ":/":
		return "is absolute"
	}
	for part := range strings.SplitSeq(name, "/") {
		switch {
		case part == "..":
			return "leaves its root"
		case part == "" || part == ".":
			return "has an empty part"
		case len(part) > maxNameLength:
			return fmt.Sprintf("has a part longer than %d bytes", maxNameLength)
		}
	}
	return ""
}

// CheckFiles refuses a list of files that an archive could not give back as it
// is. The list must be sorted by path, and must not hold the metadata file.
func CheckFiles(files []File) error {
	if len(files) >= MaxFiles {
		return fmt.Errorf("there are %d files, and the limit is %d", len(files), MaxFiles-1)
	}
	for _, f := range files {
		if err := CheckPath(f.Path); err != nil {
			return err
		}
		if isReserved(f.Path) || IsLitter(f.Path) {
			return fmt.Errorf("the path %q is reserved for metadata", f.Path)
		}
	}
	return checkClashes(files)
}

// isReserved reports whether a file at this path would be in the way of the metadata file.
func isReserved(name string) bool {
	return IsMeta(name) || name == path.Dir(LegacyMetaPath) ||
		strings.HasPrefix(name, MetaPath+"/") || strings.HasPrefix(name, LegacyMetaPath+"/")
}

// checkClashes refuses a sorted list in which a path occurs twice, or names both a file and a folder.
func checkClashes(files []File) error {
	for i, f := range files {
		if i > 0 && files[i-1].Path == f.Path {
			return fmt.Errorf("the path %q occurs twice", f.Path)
		}
		if len(Under(files, f.Path)) > 0 {
			return fmt.Errorf("the path %q is both a file and a folder", f.Path)
		}
	}
	return nil
}

// Under returns the part of a sorted list that lies inside a folder.
func Under(files []File, folder string) []File {
	first, _ := search(files, folder+"/")
	end, _ := search(files, folder+"0") // '0' follows '/'
	return files[first:end]
}

// folderIcon is the file in which macOS keeps a folder's picture.
const folderIcon = "Icon\r"

// IsLitter reports whether a path is one that macOS adds to folders and
// archives by itself. Such entries are passed over.
func IsLitter(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if part == "__MACOSX" || part == ".DS_Store" || part == folderIcon || strings.HasPrefix(part, "._") {
			return true
		}
	}
	return false
}

// IsDefinition reports whether a file's name suggests TOSCA definitions.
func IsDefinition(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".yaml", ".yml", ".tosca", ".json":
		return true
	}
	return false
}

// isDescriptive is true of definitions, TOSCA.meta and manifests, which name other files.
func isDescriptive(name string) bool {
	return IsDefinition(name) || path.Base(name) == MetaPath || strings.EqualFold(path.Ext(name), ".mf")
}

// cleanEntryName drops the "./" and doubled slashes that archivers write. It
// keeps "..", so that CheckPath refuses it wherever it stands.
func cleanEntryName(name string) string {
	if strings.HasPrefix(name, "/") {
		return name
	}
	parts := slices.DeleteFunc(strings.Split(name, "/"), func(part string) bool { return part == "" || part == "." })
	return strings.Join(parts, "/")
}
