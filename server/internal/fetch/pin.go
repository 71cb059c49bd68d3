package fetch

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"net/url"
	"strings"
)

// PinOf returns the digest that an address is pinned to, or "".
func PinOf(address string) string {
	if u, err := url.Parse(address); err == nil && IsURL(address) {
		return pinOf(u)
	}
	return ""
}

// pinOf returns the digest of a URL that ends in "#sha256=HEX", or "".
func pinOf(u *url.URL) string {
	if digest, ok := strings.CutPrefix(u.Fragment, "sha256="); ok {
		return strings.ToLower(digest)
	}
	return ""
}

func checkPin(body io.ReadCloser, u *url.URL) io.ReadCloser {
	if pinOf(u) == "" {
		return body
	}
	return &pinnedBody{ReadCloser: body, hash: sha256.New(), pin: pinOf(u)}
}

type pinnedBody struct {
	io.ReadCloser
	hash hash.Hash
	pin  string
}

func (b *pinnedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.hash.Write(p[:n])
	if errors.Is(err, io.EOF) {
		if digest := hex.EncodeToString(b.hash.Sum(nil)); digest != b.pin {
			err = fmt.Errorf("the download has the SHA-256 digest %s, not the one that its URL is pinned to", digest)
		}
	}
	return n, err
}
