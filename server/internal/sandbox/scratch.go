package sandbox

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"time"
)

const scratchPrefix = "libretto-step-"

// janitor removes the folder $1 if its standard input closes with no line written, as it does when
// Libretto dies. The step's processes are being killed meanwhile, and may write there once more.
const janitor = `trap '' HUP INT TERM; read -r _ || { rm -rf -- "$1"; sleep 1; rm -rf -- "$1"; }`

// A scratch is a step's private folder, which may hold secrets. It is locked for as long as it is in use.
type scratch struct {
	*os.Root
	lock    *os.File
	janitor *exec.Cmd
	leash   io.WriteCloser
}

var sweepOnce sync.Once

// newScratch makes a folder, which must be removed.
func newScratch() (*scratch, error) {
	sweepOnce.Do(sweepScratch)
	dir, err := os.MkdirTemp("", scratchPrefix)
	if err != nil {
		return nil, err
	}
	s := &scratch{janitor: exec.Command("/bin/sh", "-c", janitor, "janitor", dir)}
	s.janitor.Env, s.janitor.SysProcAttr = []string{"PATH=" + os.Getenv("PATH")}, &syscall.SysProcAttr{Setsid: true}
	if s.leash, err = s.janitor.StdinPipe(); err == nil {
		err = s.janitor.Start()
	}
	if err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	if s.Root, err = os.OpenRoot(dir); err == nil {
		s.lock, err = lockFolder(dir)
	}
	if err != nil {
		_ = s.leash.Close() // so the janitor removes it
		return nil, errors.Join(err, s.janitor.Wait())
	}
	return s, nil
}

func (s *scratch) remove() {
	_ = errors.Join(s.Close(), os.RemoveAll(s.Name()), s.lock.Close()) // what stays is swept later
	_, _ = io.WriteString(s.leash, "\n")
	_ = s.janitor.Wait()
}

func lockFolder(dir string) (*os.File, error) {
	folder, err := os.OpenFile(dir, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return nil, errors.Join(err, folder.Close())
	}
	return folder, nil
}

// sweepScratch removes the folders whose janitors have died with Libretto, as in a power cut.
func sweepScratch() {
	dirs, _ := filepath.Glob(filepath.Join(os.TempDir(), scratchPrefix+"*"))
	for _, dir := range dirs {
		if info, err := os.Lstat(dir); err != nil || time.Since(info.ModTime()) < time.Minute {
			continue // a new one may be about to be locked
		}
		if lock, err := lockFolder(dir); err == nil {
			_ = errors.Join(os.RemoveAll(dir), lock.Close())
		}
	}
}
