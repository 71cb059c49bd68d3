package engine

import (
	"path"
	"slices"
	"strings"

	"libretto/server/internal/sources"
)

// scriptExtensions are those of the artifacts that may use the files beside them.
var scriptExtensions = []string{".sh", ".bash", ".yaml", ".yml", ".tf", ".tofu", ".py"}

// Portable lists the files that an engine elsewhere may need to deploy a source,
// whatever its inputs. That engine stores only those that its plan does need.
func Portable(src *sources.Source, private []string) ([]string, error) {
	named, as := src.NamedArtifacts(), newArtifacts(src)
	as.scriptFolders["."] = true // all of a directory, as an input may name any file of it
	for _, location := range named {
		if slices.Contains(scriptExtensions, strings.ToLower(path.Ext(location))) {
			as.scriptFolders[path.Dir(location)] = true
		}
	}
	undeclared, err := as.undeclared(private)
	return append(undeclared, named...), err
}
