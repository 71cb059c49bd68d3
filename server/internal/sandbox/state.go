package sandbox

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/google/renameio/v2"

	"libretto/plugins/abi"
)

// maxKeptFile bounds a program's state, which is stored again with each change of its node.
const maxKeptFile = 64 << 20

func isKeptFile(resource string) bool { return strings.HasPrefix(resource, abi.KeptFile) }

// lend puts a kept file in the node's folder, for a program. One that is there already is newer:
// Libretto was killed before it could take that back.
func (s *session) lend(name string) error {
	if s.remote != nil || !fs.ValidPath(name) || name != filepath.Base(name) || name == "." {
		return fmt.Errorf("%q is not the name of a file in the node's folder on Libretto's machine", name)
	}
	file := filepath.Join(s.job.Request.Folder, name)
	if err := os.MkdirAll(s.job.Request.Folder, 0o700); err != nil {
		return err
	}
	if err := s.lockState(); err != nil {
		return err
	}
	kept := s.resources[abi.KeptFile+name]
	if info, err := os.Stat(file); kept == "" || err == nil && info.Size() > 0 {
		return nil
	}
	data, err := base64.StdEncoding.DecodeString(kept)
	if err != nil {
		return err
	}
	return renameio.WriteFile(file, data, 0o600, renameio.WithTempDir(s.job.Request.Folder))
}

// lockState waits for a program that has outlived Libretto, and is still saving its state.
func (s *session) lockState() (err error) {
	for {
		if s.stateLock, err = lockFolder(s.job.Request.Folder); !errors.Is(err, syscall.EWOULDBLOCK) {
			return err
		}
		select {
		case <-time.After(100 * time.Millisecond):
		case <-s.ctx.Done():
			return context.Cause(s.ctx)
		}
	}
}

func (s *session) unlockState() {
	if s.stateLock != nil {
		_ = s.stateLock.Close() // it was only read
		s.stateLock = nil
	}
}

// takeBack moves a file into the node's record. An empty one, as a killed program may leave, replaces nothing.
func (s *session) takeBack(name string) error {
	file := filepath.Join(s.job.Request.Folder, name)
	info, err := os.Stat(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.Size() > maxKeptFile:
		return fmt.Errorf("%s is larger than the %d MiB that can be kept, so it stays where it is", file, maxKeptFile>>20)
	}
	data, err := os.ReadFile(file)
	if text := base64.StdEncoding.EncodeToString(data); err == nil && text != "" && text != s.resources[abi.KeptFile+name] {
		err = s.keep(abi.KeptFile+name, text)
	}
	if err != nil {
		return err
	}
	return os.Remove(file)
}
