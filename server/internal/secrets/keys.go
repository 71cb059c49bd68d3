package secrets

import (
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"libretto/core/source"

	"github.com/google/renameio/v2"
	"golang.org/x/crypto/chacha20poly1305"

	"libretto/server/internal/blob"
)

// KeyFile is the name of the key in a data directory.
const KeyFile = "secret.key"

// A Key is 32 random bytes.
type Key [chacha20poly1305.KeySize]byte

// NewKey makes a key.
func NewKey() Key { return Key(random(len(Key{}))) }

// Keys lists the key in use first, and then any that were used before it.
type Keys []Key

// Text gives the keys as ParseKeys reads them.
func (keys Keys) Text() (text []byte) {
	for _, key := range keys {
		text = append(base64.StdEncoding.AppendEncode(text, key[:]), '\n')
	}
	return text
}

// ParseKeys reads keys in base64 or hexadecimal, one a line. Its errors quote nothing.
func ParseKeys(text []byte) (keys Keys, err error) {
	for i, line := range strings.Split(source.Plain(text), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		key, err := hex.DecodeString(line)
		if err != nil {
			key, err = base64.StdEncoding.DecodeString(line)
		}
		if err != nil || len(key) != len(Key{}) {
			return nil, fmt.Errorf(`line %d is not a key, which is 32 bytes in base64 or hexadecimal, as "libretto key new" prints`, i+1)
		}
		keys = append(keys, Key(key))
	}
	if len(keys) == 0 {
		return nil, errors.New("it holds no key")
	}
	return keys, nil
}

// ReadKeys reads a file of keys.
func ReadKeys(name string) (Keys, error) {
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	keys, err := ParseKeys(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return keys, nil
}

// WriteKeys replaces a file of keys durably, all or nothing.
func WriteKeys(name string, keys Keys) error {
	target, err := filepath.EvalSymlinks(name)
	if errors.Is(err, fs.ErrNotExist) {
		target, err = name, nil
	}
	if err != nil {
		return err
	}
	if err := renameio.WriteFile(target, keys.Text(), 0o600, renameio.WithTempDir(filepath.Dir(target))); err != nil {
		return err
	}
	return blob.SyncDir(filepath.Dir(target))
}

// Wrap encrypts other keys under this one.
func (key Key) Wrap(inner Keys) []byte { return Keys{key}.Box().SealBytes(inner.Text()) }

// ErrWrongKey says that none of some keys opens what another has wrapped.
var ErrWrongKey = errors.New("it is encrypted with another key")

// Unwrap opens what one of the keys has wrapped, and says which that was.
func (keys Keys) Unwrap(wrapped []byte) (inner Keys, with Key, err error) {
	for _, key := range keys {
		if text, err := (Keys{key}).Box().UnsealBytes(wrapped); err == nil {
			inner, err = ParseKeys(text)
			return inner, key, err
		}
	}
	return nil, Key{}, ErrWrongKey
}
