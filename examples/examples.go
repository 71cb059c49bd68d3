// Package examples holds the designs from which a project can start. Each folder is an unpacked CSAR.
package examples

import (
	"embed"
	"io/fs"
)

//go:embed all:*
var files embed.FS

// Empty is the text with which a new project starts.
//
//go:embed empty.yaml
var Empty string

// Names returns the names of the examples, in order.
func Names() []string {
	entries, _ := files.ReadDir(".") // the root of an embed.FS is always there
	var names []string
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}

// Files returns the files of one of the examples that Names lists.
func Files(name string) (fs.FS, error) { return fs.Sub(files, name) }
