package engine

import (
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"libretto/core/csar"
)

// maxDefinitions is how far into a file its TOSCA version is looked for.
const maxDefinitions = 64 << 20

var versionLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)(^\x{FEFF}?|[{,]\s*)["']?tosca_definitions_version["']?\s*:`)
})

// withoutDefinitions leaves out the TOSCA files. Secrets may be written in them, and no process reads them.
func withoutDefinitions(files csar.Package) csar.Package {
	files.Files = slices.DeleteFunc(slices.Clone(files.Files), func(f csar.File) bool {
		if f.Path == files.Meta.Entry {
			return true
		} else if !slices.Contains([]string{".yaml", ".yml", ".json", ".tosca"}, strings.ToLower(path.Ext(f.Path))) {
			return false
		}
		content, err := files.Open(f)
		if err != nil {
			return false // unpacking reports it
		}
		defer content.Close()
		text, _ := io.ReadAll(io.LimitReader(content, maxDefinitions))
		return versionLine().Match(text)
	})
	return files
}
