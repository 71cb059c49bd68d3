//go:build js && wasm

// Command wasm is the core as the browser runs it. It defines the global function libretto(method, request, reply),
// whose request and answer are JSON. It takes one call at a time, and the next once it has replied. librettoRest()
// tells it that no call is waiting.
package main

import (
	"runtime"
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
		// In a goroutine, since a callback must not wait, as a custom function makes it do.
		go func() { args[2].Invoke(string(studio.Answer(service, args[0].String(), []byte(args[1].String())))) }()
		return nil
	}))
	js.Global().Set("librettoRest", js.FuncOf(func(js.Value, []js.Value) any {
		go collectEarly()
		return nil
	}))
	select {}
}

// collectEarly collects garbage between two calls, if that would otherwise soon fall into one.
func collectEarly() {
	var memory runtime.MemStats
	if runtime.ReadMemStats(&memory); memory.HeapAlloc > memory.NextGC/3 {
		runtime.GC()
	}
}
