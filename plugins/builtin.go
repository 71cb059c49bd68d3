// Package plugins holds the plugins that are built into Libretto.
package plugins

import "embed"

//go:generate sh -c "for manifest in */plugin.json; do dir=${DOLLAR}{manifest%/*}; GOOS=wasip1 GOARCH=wasm go build -trimpath -buildvcs=false -ldflags='-s -w' -o ${DOLLAR}dir/plugin.wasm ./${DOLLAR}dir || exit; done"

// Builtin has a folder for each plugin, with its plugin.json and, after go generate, its plugin.wasm.
//
//go:embed */plugin.*
var Builtin embed.FS
