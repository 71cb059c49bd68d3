package heat

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"libretto/core/csar"
	"libretto/core/diag"
	"libretto/core/load"
)

// findTemplate picks the main template among the files of a folder or archive: of those at its
// top, the one that no other nests. It gives "" if that holds no template, or holds TOSCA.
func findTemplate(paths []string, read Reader) (string, error) {
	if slices.ContainsFunc(paths, csar.IsMeta) {
		return "", nil
	}
	var found []string
	for _, name := range paths {
		if strings.Contains(name, "/") || !csar.IsDefinition(name) && !IsNested(name) && !strings.EqualFold(path.Ext(name), ".hot") {
			continue
		}
		if data, err := read(name); err == nil && IsTemplate(data) {
			found = append(found, name)
		} else if csar.MentionsTOSCA(data) {
			return "", nil
		}
	}
	files, nested := NewFiles(read), map[string]bool{}
	for _, name := range found {
		for _, other := range files.Gather(name, files.template(name)) {
			nested[other] = nested[other] || other != name
		}
	}
	if mains := slices.DeleteFunc(slices.Clone(found), func(name string) bool { return nested[name] }); len(mains) == 1 || len(found) == 0 {
		return strings.Join(mains, ""), nil
	}
	return "", fmt.Errorf("the main template could be any of %s; leave just that one at the top", strings.Join(found, ", "))
}

// ImportTree imports the template that findTemplate picks. It gives nil if there is none.
func ImportTree(paths []string, read Reader) (*Project, error) {
	main, err := findTemplate(paths, read)
	if main == "" {
		return nil, err
	}
	return importOrFail(main, read)
}

// ImportLone imports a template that comes without its files. Its name may be anything that a browser sends.
func ImportLone(filename string, data []byte) (*Project, error) {
	name := path.Base(strings.ReplaceAll(filename, `\`, "/"))
	if csar.CheckPath(name) != nil {
		name = "stack.yaml"
	}
	return importOrFail(name, load.Memory{name: data}.Read)
}

func importOrFail(location string, read Reader) (*Project, error) {
	const shown = 5
	project, found := Import(location, read)
	if project != nil {
		project.Files[project.Entry] = append(warningsOf(location, found), project.Files[project.Entry]...)
		return project, nil
	}
	lines := []string{"the HOT template cannot be imported:"}
	for _, d := range found {
		if place := diag.PlaceOf(d.Span); d.Severity == diag.Error && len(lines) <= shown {
			lines = append(lines, fmt.Sprintf("%s:%d: %s", location, place.Line, d.Message))
		}
	}
	return nil, errors.New(strings.Join(lines, "\n"))
}

// warningsOf writes warnings as the comment with which a design begins, where they outlast the import.
// Those of missing files are left to the checker, which knows when the files have been added.
func warningsOf(location string, found diag.List) (comment []byte) {
	for _, d := range found {
		if d.Code != diag.MissingArtifact {
			line := fmt.Sprintf("%s:%d: %s", location, diag.PlaceOf(d.Span).Line, d.Message)
			comment = fmt.Appendf(comment, "# - %s\n", strings.Join(strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsPrint(r) }), " "))
		}
	}
	if comment == nil {
		return nil
	}
	return fmt.Appendf(nil, "# Warnings of the import. Delete them once you have looked into them.\n%s\n", comment)
}
