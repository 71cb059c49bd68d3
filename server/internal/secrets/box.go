// Package secrets encrypts what is stored, and masks secrets in text.
package secrets

import (
	"crypto/cipher"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/crypto/chacha20poly1305"
)

// KeyFile is the name of the key in a data directory.
const KeyFile = "secret.key"

// format starts everything that is sealed, so that another key or cipher can follow.
const format = 1

// A Box seals and opens values with XChaCha20-Poly1305, whose random nonces never wear a key out.
type Box struct{ aead cipher.AEAD }

// Open reads the key of a data directory. If there is none and create is set, it makes one.
func Open(dir string, create bool) (*Box, error) {
	name := filepath.Join(dir, KeyFile)
	key, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) && create {
		if err = createKey(name); err == nil {
			key, err = os.ReadFile(name)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the key to what is stored cannot be read; restore it from a backup: %w", err)
	}
	aead, err := chacha20poly1305.NewX(key)
	if err != nil {
		return nil, fmt.Errorf("%s is not a key; restore it from a backup", name)
	}
	return &Box{aead}, nil
}

// createKey links a finished file into place, so that processes which race agree on one key.
func createKey(name string) error {
	file, err := os.CreateTemp(filepath.Dir(name), KeyFile+".*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(random(chacha20poly1305.KeySize))
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Link(file.Name(), name); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	dir, err := os.Open(filepath.Dir(name))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

func random(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.Read(data) // never fails
	return data
}

// Seal encrypts a value as JSON.
func (b *Box) Seal(v any) ([]byte, error) {
	plain, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	return b.SealBytes(plain), nil
}

// Unseal decodes what Seal gave.
func (b *Box) Unseal(sealed []byte, into any) error {
	plain, err := b.UnsealBytes(sealed)
	if err != nil {
		return err
	}
	return json.Unmarshal(plain, into)
}

// SealBytes encrypts what fits in memory.
func (b *Box) SealBytes(plain []byte) []byte {
	nonce := random(chacha20poly1305.NonceSizeX)
	return b.aead.Seal(append([]byte{format}, nonce...), nonce, plain, nil)
}

var errDamaged = errors.New("what is stored is damaged, or was encrypted with another " + KeyFile)

// UnsealBytes opens what SealBytes gave.
func (b *Box) UnsealBytes(sealed []byte) ([]byte, error) {
	const header = 1 + chacha20poly1305.NonceSizeX
	if len(sealed) >= header && sealed[0] == format {
		if plain, err := b.aead.Open(nil, sealed[1:header], sealed[header:], nil); err == nil {
			return plain, nil
		}
	}
	return nil, errDamaged
}
