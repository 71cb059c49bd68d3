package sandbox

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"testing/fstest"
	"time"
)

// command assembles a module whose _start has some instructions, with a table of some size.
func command(table uint64, instructions ...byte) []byte {
	section := func(id byte, content ...byte) []byte { return append([]byte{id, byte(len(content))}, content...) }
	body := slices.Concat([]byte{0}, instructions, []byte{0x0b})
	return slices.Concat([]byte("\x00asm\x01\x00\x00\x00"),
		section(1, 1, 0x60, 0, 0), section(3, 1, 0), section(4, binary.AppendUvarint([]byte{1, 0x70, 0}, table)...),
		section(7, []byte("\x01\x06_start\x00\x00")...), section(10, append([]byte{1, byte(len(body))}, body...)...))
}

func emptySandbox(t *testing.T) *Sandbox {
	s, err := New(t.Context(), fstest.MapFS{}, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func TestCodeThatCannotBeRunIsRefused(t *testing.T) {
	s := emptySandbox(t)
	for want, code := range map[string][]byte{
		"not WebAssembly":     []byte("#!/bin/sh"),
		"exports no _start":   []byte("\x00asm\x01\x00\x00\x00"),
		"table has more than": command(maxTable + 1),
		"reference-types":     command(1, 0xd0, 0x70, 0x41, 1, 0xfc, 15, 0, 0x1a), // table.grow
	} {
		wantError(t, s.Verify(t.Context(), Ship("a.wasm", code)), want)
	}
	// Rust writes the table of call_indirect in five bytes.
	if err := s.Verify(t.Context(), Ship("a.wasm", command(1, 0x41, 0, 0x11, 0, 0x80, 0x80, 0x80, 0x80, 0))); err != nil {
		t.Error(err)
	}
}

func TestAnIdlePluginIsUnloadedAndComesBack(t *testing.T) {
	s, plugin := emptySandbox(t), Ship("a.wasm", command(1))
	s.idleTime = time.Millisecond
	isLoaded := func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return len(s.loaded) > 0
	}
	for range 2 {
		_, err := s.Run(t.Context(), plugin, newBench(t).Job)
		wantError(t, err, "ended without a result")
		for deadline := time.Now().Add(time.Minute); isLoaded(); time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatal("it is still loaded")
			}
		}
	}
}

func TestTheCacheKeepsWhatWasUsedLast(t *testing.T) {
	s, plugin := emptySandbox(t), Ship("a.wasm", command(1))
	for i := range maxCached + 3 {
		dir := filepath.Join(s.cacheDir, strconv.Itoa(i))
		if os.Mkdir(dir, 0o700) != nil || os.Chtimes(dir, time.Time{}, time.Unix(int64(i), 0)) != nil {
			t.Fatal("the cache could not be filled")
		}
	}
	if err := s.Verify(t.Context(), plugin); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{plugin.Digest: true, "3": false, "4": true} {
		if _, err := os.Stat(filepath.Join(s.cacheDir, name)); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestADamagedCacheIsMadeAnew(t *testing.T) {
	s, plugin := emptySandbox(t), Ship("a.wasm", command(1))
	for range 2 {
		loaded, err := s.load(plugin)
		if loaded.close(); err != nil {
			t.Fatal(err)
		}
		files, _ := filepath.Glob(filepath.Join(s.cacheDir, "*/wazero*/*"))
		if len(files) == 0 || os.Truncate(files[0], 20) != nil {
			t.Fatal("the cache could not be damaged")
		}
	}
}
