// Libretto is a design studio and orchestrator for TOSCA.
package main

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"

	"libretto/server/internal/cli"
)

func main() {
	postponeCollection()
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// postponeCollection lets the heap reach 48 MB, not 4, before garbage is first collected. Most commands end before that.
func postponeCollection() {
	usual := debug.SetGCPercent(1200)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
