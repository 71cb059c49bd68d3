package client

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"libretto/server/internal/blob"
)

// Login is what is kept of signing in to a server.
type Login struct {
	Server string `json:"server"`
	Token  string `json:"token"`
	// TokenID is set if the token was made for this login, and so ends with it.
	TokenID string `json:"tokenId,omitempty"`
}

// loginFile gives each server a file of its own, so that logins never overwrite each other.
func loginFile(server string) (string, error) {
	dir, err := os.UserConfigDir()
	return filepath.Join(dir, "libretto", "logins", blob.Digest([]byte(server))[:32]+".json"), err
}

// FindLogin returns the login for a server, or fs.ErrNotExist.
func FindLogin(server string) (login Login, err error) {
	name, err := loginFile(server)
	if err != nil {
		return login, errors.Join(fs.ErrNotExist, err)
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return login, err
	}
	if json.Unmarshal(data, &login) != nil || login.Server != server {
		return Login{}, fmt.Errorf("%s is damaged; log in again", name)
	}
	return login, nil
}

// Save keeps a login in a file that only its user can read.
func (l Login) Save() error {
	name, err := loginFile(l.Server)
	if err != nil {
		return err
	}
	data, err := json.Marshal(l)
	if err := errors.Join(err, os.MkdirAll(filepath.Dir(name), 0o700)); err != nil {
		return err
	}
	return renameio.WriteFile(name, data, 0o600, renameio.WithStaticPermissions(0o600))
}

// Forget removes a login's file.
func (l Login) Forget() error {
	name, err := loginFile(l.Server)
	if err != nil {
		return err
	}
	return os.Remove(name)
}
