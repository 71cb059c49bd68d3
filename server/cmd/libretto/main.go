// Libretto is a design studio and orchestrator for TOSCA.
package main

import (
	"context"
	"os"

	"libretto/server/internal/cli"
)

func main() {
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
