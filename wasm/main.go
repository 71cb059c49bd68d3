//go:build js && wasm

// Command wasm is the core as the browser runs it. It defines one global function, libretto(method, request),
// whose request and answer are JSON.
package main

import (
	"runtime/debug"
	"syscall/js"

	"libretto/core/studio"
)

func main() {
	// Collecting less often makes checking about a third faster, and a tab has the memory to spare.
	debug.SetGCPercent(400)
	service := studio.New()
	service.Run = new(plugins).run
	js.Global().Set("libretto", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return string(studio.Answer(service, args[0].String(), []byte(args[1].String())))
	}))
	select {}
}
