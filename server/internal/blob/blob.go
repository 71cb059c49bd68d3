// Package blob keeps large contents, in a directory or in an S3-compatible store.
package blob

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"strings"
	"time"
)

// A Store keeps blobs under names such as "folder/name". A name is written once and never used again,
// so any number of processes can share a store with no lock.
type Store interface {
	// Put streams a blob to the store, where it is durable when Put returns nil.
	Put(ctx context.Context, name string, content io.Reader) error
	// Open returns a blob, or an error that wraps fs.ErrNotExist.
	Open(ctx context.Context, name string) (io.ReadSeekCloser, error)
	// Remove removes a blob, if the store has it.
	Remove(ctx context.Context, name string) error
	// List gives the blobs of a folder.
	List(ctx context.Context, folder string) ([]Entry, error)
}

// Entry is a blob in a list.
type Entry struct {
	Name    string
	Written time.Time
}

// At returns the store at a location: s3://BUCKET[/PREFIX], or a directory.
func At(location string) (Store, error) {
	if strings.Contains(location, "://") {
		return newBucket(location)
	}
	return Dir(location), nil
}

// Digest returns the SHA-256 digest by which a content is known.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Copy copies r to w, and returns the digest and the size of what passed.
func Copy(w io.Writer, r io.Reader) (digest string, size int64, err error) {
	hash := sha256.New()
	size, err = io.Copy(io.MultiWriter(w, hash), r)
	return hex.EncodeToString(hash.Sum(nil)), size, err
}
