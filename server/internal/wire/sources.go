package wire

import "embed"

// Sources is this package's source. The OpenAPI document takes its descriptions and its lists of values from there.
//
//go:embed *.go
var Sources embed.FS
