package sandbox

import (
	"fmt"
	"syscall"

	"github.com/tetratelabs/wazero/experimental"
)

// A memory is one instance's. It lies outside Go's heap, so growing copies nothing, pages that are
// never touched cost nothing, and all of it goes back to the system when the step ends.
type memory []byte

func reserveMemory() (memory, error) {
	pages, err := syscall.Mmap(-1, 0, maxMemory, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON|syscall.MAP_NORESERVE)
	if err != nil {
		return nil, fmt.Errorf("there is no memory for the plugin: %w", err)
	}
	preferHugePages(pages)
	return pages, nil
}

// Allocate implements experimental.MemoryAllocator. A module has one memory at most, of at most maxMemory.
func (m memory) Allocate(_, _ uint64) experimental.LinearMemory { return m }

func (m memory) Reallocate(size uint64) []byte { return m[:size:size] }

// Free leaves the work to unmap, which is called however the instance ends.
func (memory) Free() {}

func (m memory) unmap() { _ = syscall.Munmap(m) } // fails only for what was not mapped
