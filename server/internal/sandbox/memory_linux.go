package sandbox

import "syscall"

// preferHugePages saves an instance about a thousand page faults. A system that has none refuses, to no harm.
func preferHugePages(pages []byte) { _ = syscall.Madvise(pages, syscall.MADV_HUGEPAGE) }
