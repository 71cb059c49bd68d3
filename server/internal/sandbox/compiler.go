package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/tetratelabs/wazero/experimental"

	"libretto/server/internal/blob"
)

// Compiling takes several times the memory of all the rest of a server, and anyone who can deploy
// can bring code. So this program starts itself again under the name compilerName to do it.
const (
	compilerName      = "libretto-compile"
	maxCompilers      = 2
	maxCompilerTime   = 5 * time.Minute
	maxCompilerMemory = 4 << 30
	// maxCached is how many compiled plugins stay on the disk.
	maxCached = 64
	// stamp is the file that marks a folder of the cache as whole. Its time is that of the last use.
	stamp = "used"
)

//nolint:gochecknoinits // here, every program with a sandbox can be its own compiler, tests included
func init() {
	if len(os.Args) != 2 || os.Args[0] != compilerName {
		return
	}
	if err := compileStandardInput(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func compileStandardInput(dir string) error {
	// This fails only if the limit is lower already.
	_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: maxCompilerMemory, Max: maxCompilerMemory})
	debug.SetGCPercent(200)
	code, err := io.ReadAll(os.Stdin)
	if err == nil {
		_, err = openProgram(experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)), dir, code)
	}
	return err
}

// load gives a plugin's program, which is compiled first unless the cache has it.
func (s *Sandbox) load(p *Plugin) (none program, err error) {
	code, err := p.code()
	switch {
	case err != nil:
		return none, err
	case len(code) > MaxCode:
		return none, fmt.Errorf("it is larger than %d MiB", MaxCode>>20)
	case !bytes.HasPrefix(code, []byte("\x00asm")):
		return none, errors.New("it is not WebAssembly; " + howToBuild)
	}
	code = joinData(code)
	dir := filepath.Join(s.cacheDir, blob.Digest(code))
	if err := os.Chtimes(filepath.Join(dir, stamp), time.Time{}, time.Now()); !errors.Is(err, fs.ErrNotExist) {
		cached, err := openProgram(s.life, dir, code)
		if err == nil || s.life.Err() != nil {
			return cached, err
		}
		// This code has been compiled before, so the fault is in the cache, which wazero does not mend.
		if cached.close(); os.RemoveAll(dir) != nil {
			return none, err
		}
	}
	if err := s.compile(dir, code); err != nil {
		return none, err
	}
	return openProgram(s.life, dir, code)
}

func (s *Sandbox) compile(dir string, code []byte) error {
	s.compilers <- struct{}{}
	defer func() { <-s.compilers }()
	self, err := os.Executable()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(s.life, maxCompilerTime, fmt.Errorf("compiling it took more than %s", maxCompilerTime))
	defer cancel()
	cmd := exec.CommandContext(ctx, self)
	cmd.Args, cmd.Env, cmd.Stdin = []string{compilerName, dir}, []string{}, bytes.NewReader(code)
	defer s.trimCache()
	switch said, err := cmd.CombinedOutput(); {
	case err == nil:
		return os.WriteFile(filepath.Join(dir, stamp), nil, 0o600)
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case len(said) == 0:
		return fmt.Errorf("its compiler has failed: %w", err)
	default:
		reason, _, _ := strings.Cut(string(said), "\n") // after a crash, the rest is a stack
		return errors.New(reason)
	}
}

// trimCache removes the folders that have been unused for longest. What stays does no harm, so errors do not count.
func (s *Sandbox) trimCache() {
	entries, _ := os.ReadDir(s.cacheDir)
	if len(entries) <= maxCached {
		return
	}
	used := map[string]time.Time{}
	for _, entry := range entries {
		for _, name := range []string{".", stamp} { // one that is being compiled has no stamp
			if info, err := os.Stat(filepath.Join(s.cacheDir, entry.Name(), name)); err == nil {
				used[entry.Name()] = info.ModTime()
			}
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return used[b.Name()].Compare(used[a.Name()]) })
	for _, entry := range entries[maxCached:] {
		_ = os.RemoveAll(filepath.Join(s.cacheDir, entry.Name()))
	}
}
