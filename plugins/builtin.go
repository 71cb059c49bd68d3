// Package plugins holds the plugins that are built into Libretto.
package plugins

import "embed"

//go:generate sh build.sh

// Builtin has a folder for each plugin, with its plugin.json and, after go generate, its code as plugin.gz.
//
//go:embed */plugin.[jg]*
var Builtin embed.FS
