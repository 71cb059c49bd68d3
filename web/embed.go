// Package web holds the built browser application.
package web

import (
	"embed"
	"io/fs"
)

//go:generate go run ./tsgen src/generated

// The folder has a committed placeholder, so that this package compiles before the application is built.
//
//go:embed all:dist
var dist embed.FS

// Files returns the application, with index.html at its root. Beside each compressible file NAME lie
// NAME.br and NAME.gz. It holds no file until the application has been built.
func Files() fs.FS {
	files, _ := fs.Sub(dist, "dist/app") // fails only for a malformed path
	return files
}
