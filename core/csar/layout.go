package csar

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"libretto/core/source"
	"libretto/core/syntax"
)

// ReadMeta finds and reads the TOSCA.meta of a tree, through a function that
// answers fs.ErrNotExist for an absent file. A tree without one has the zero Meta.
func ReadMeta(read func(name string) ([]byte, error)) (Meta, error) {
	var meta Meta
	for _, name := range []string{MetaPath, LegacyMetaPath} {
		data, err := read(name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err != nil:
			return Meta{}, err
		case meta.Path != "":
			return Meta{}, fmt.Errorf("both %s and %s are present, and a CSAR may have only one", MetaPath, LegacyMetaPath)
		}
		if meta, err = ParseMeta(data); err != nil {
			return Meta{}, err
		}
		meta.Path, meta.Text = name, data
	}
	return meta, nil
}

// Tree is the content of an archive or of a directory.
type Tree interface {
	// Read returns a small file's content, or fs.ErrNotExist.
	Read(name string) ([]byte, error)
	Exists(name string) bool
}

// Describe returns a tree's metadata with Entry filled in: from TOSCA.meta, or
// else from among the given paths, of which those below the root only help to explain a mistake.
func Describe(tree Tree, paths []string) (Meta, error) {
	meta, err := ReadMeta(tree.Read)
	if err != nil {
		return Meta{}, err
	}
	if major, _, _ := strings.Cut(meta.Version, "."); major != "" && major != "1" && major != "2" {
		return Meta{}, fmt.Errorf("%s has CSAR-Version %q; versions 1.0, 1.1 and 2.0 can be read", MetaPath, meta.Version)
	}
	if i := slices.IndexFunc(paths, isMisnamedMeta); i >= 0 && meta.Path == "" {
		return Meta{}, fmt.Errorf("%q must be named exactly %s or %s", paths[i], MetaPath, LegacyMetaPath)
	}
	if meta.Entry == "" {
		if meta.Entry, err = findEntry(tree, paths); errors.Is(err, errNoEntry) {
			return Meta{}, explainNoEntry(meta, paths)
		} else if err != nil {
			return Meta{}, err
		}
		meta.Beside = slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return name == meta.Entry || !isRootYAML(name) })
	}
	return meta, meta.checkDefinitions(tree.Exists, paths)
}

// isMisnamedMeta is true of what was meant as TOSCA.meta. To pass over it would ignore its entry and its digests.
func isMisnamedMeta(name string) bool {
	meant := strings.TrimSuffix(strings.ToLower(name), ".txt") // which Notepad adds, and Explorer hides
	return !IsMeta(name) && (strings.EqualFold(meant, MetaPath) || strings.EqualFold(meant, LegacyMetaPath))
}

var errNoEntry = errors.New("there is no " + MetaPath + " with Entry-Definitions, and no YAML file at the root")

// explainNoEntry looks for a design that was packed at the wrong level.
func explainNoEntry(meta Meta, paths []string) error {
	if meta.Path != "" {
		return fmt.Errorf("%s has no line \"Entry-Definitions: FILE\", and there is no YAML file at the root", meta.Path)
	}
	if i := slices.IndexFunc(paths, func(name string) bool { return path.Base(name) == MetaPath }); i >= 0 {
		folder := strings.TrimSuffix(strings.TrimSuffix(paths[i], LegacyMetaPath), MetaPath)
		return fmt.Errorf("%w; the design seems to be the folder %q, so use or pack that folder alone", errNoEntry, folder)
	}
	if len(paths) == 1 && slices.Contains([]string{".csar", ".zip", ".tar", ".gz", ".tgz"}, strings.ToLower(path.Ext(paths[0]))) {
		return fmt.Errorf("%w; it holds only the archive %q, so use that", errNoEntry, paths[0])
	}
	return errNoEntry
}

// CheckDefinitions refuses metadata whose Entry or Others are not among the files.
func (m Meta) CheckDefinitions(exists func(name string) bool) error {
	return m.checkDefinitions(exists, nil)
}

func (m Meta) checkDefinitions(exists func(name string) bool, paths []string) error {
	for i, name := range append([]string{m.Entry}, m.Others...) {
		key := "Entry-Definitions"
		if i > 0 {
			key = "Other-Definitions"
		}
		if err := CheckPath(name); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
		if !exists(name) {
			return fmt.Errorf("%s names %q, but there is no such file%s", key, name, Hint(NotFound(name, slices.Values(paths))))
		}
	}
	return nil
}

// isRootYAML is true of the files that §17.3 counts. Hidden ones belong to other tools.
func isRootYAML(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return (extension == ".yaml" || extension == ".yml") && name[0] != '.' && !strings.Contains(name, "/")
}

// findEntry picks the one TOSCA file at the root. Real trees keep inputs and
// types beside their service, so the candidates are narrowed by content.
func findEntry(tree Tree, paths []string) (string, error) {
	candidates := slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		return strings.Contains(name, "/") || !IsDefinition(name) || IsLitter(name)
	})
	switch len(candidates) {
	case 0:
		return "", errNoEntry
	case 1:
		return candidates[0], nil
	}

	var definitions, services []string
	for _, name := range candidates {
		data, err := tree.Read(name)
		if err != nil {
			return "", err
		}
		root, _ := syntax.Parse(source.NewFile(name, data))
		if root.Get("tosca_definitions_version") == nil {
			continue
		}
		definitions = append(definitions, name)
		if root.Get("service_template") != nil || root.Get("topology_template") != nil {
			services = append(services, name)
		}
	}
	for _, narrowed := range [][]string{definitions, services} {
		if len(narrowed) > 0 {
			candidates = narrowed
		}
	}
	if len(candidates) > 1 {
		return "", fmt.Errorf("the entry could be any of %s; add a %s with Entry-Definitions to say which",
			strings.Join(candidates, ", "), MetaPath)
	}
	return candidates[0], nil
}
