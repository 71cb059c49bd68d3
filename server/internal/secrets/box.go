// Package secrets encrypts what is stored, and masks secrets in text.
package secrets

import (
	"crypto/cipher"
	"crypto/rand"
	"encoding/json"
	"errors"

	"golang.org/x/crypto/chacha20poly1305"
)

// format starts everything that is sealed, so that another cipher can follow.
const format = 1

// A Box seals and opens values with XChaCha20-Poly1305, whose random nonces never wear a key out.
type Box struct{ ciphers []cipher.AEAD }

// Box gives a box that seals with the first key, and opens with any.
func (keys Keys) Box() *Box {
	b := &Box{ciphers: make([]cipher.AEAD, len(keys))}
	for i, key := range keys {
		b.ciphers[i], _ = chacha20poly1305.NewX(key[:]) // fails only for another size
	}
	return b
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
	return b.ciphers[0].Seal(append([]byte{format}, nonce...), nonce, plain, nil)
}

var errDamaged = errors.New("what is stored is damaged, or was encrypted with another key")

// UnsealBytes opens what SealBytes gave.
func (b *Box) UnsealBytes(sealed []byte) ([]byte, error) {
	const header = 1 + chacha20poly1305.NonceSizeX
	if len(sealed) < header || sealed[0] != format {
		return nil, errDamaged
	}
	for _, aead := range b.ciphers {
		if plain, err := aead.Open(nil, sealed[1:header], sealed[header:], nil); err == nil {
			return plain, nil
		}
	}
	return nil, errDamaged
}
