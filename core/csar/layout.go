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
// else from among the given paths, of which only those at the root matter.
func Describe(tree Tree, paths []string) (Meta, error) {
	meta, err := ReadMeta(tree.Read)
	if err != nil {
		return Meta{}, err
	}
	if major, _, _ := strings.Cut(meta.Version, "."); major != "" && major != "1" && major != "2" {
		return Meta{}, fmt.Errorf("%s has CSAR-Version %q; versions 1.0, 1.1 and 2.0 can be read", MetaPath, meta.Version)
	}
	if meta.Entry == "" {
		if meta.Entry, err = findEntry(tree, paths); err != nil {
			return Meta{}, err
		}
		meta.Beside = slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return name == meta.Entry || !isRootYAML(name) })
	}
	return meta, meta.CheckDefinitions(tree.Exists)
}

// CheckDefinitions refuses metadata whose Entry or Others are not among the files.
func (m Meta) CheckDefinitions(exists func(name string) bool) error {
	for i, name := range append([]string{m.Entry}, m.Others...) {
		key := "Entry-Definitions"
		if i > 0 {
			key = "Other-Definitions"
		}
		if err := CheckPath(name); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
		if !exists(name) {
			return fmt.Errorf("%s names %q, but there is no such file", key, name)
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
		return "", fmt.Errorf("there is no %s with Entry-Definitions, and no YAML file at the root", MetaPath)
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
