package csar

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"slices"
	"strings"
)

// Checksum is a claim about the content of a file.
type Checksum struct {
	Path, Algorithm string
	// Sum is in hexadecimal.
	Sum string
	// By names the file that makes the claim.
	By string
}

// NewHash starts a digest by the name of its algorithm, such as SHA-256 or sha256.
func NewHash(algorithm string) (hash.Hash, error) {
	switch plainName(algorithm) {
	case "MD5":
		return md5.New(), nil
	case "SHA1":
		return sha1.New(), nil
	case "SHA224":
		return sha256.New224(), nil
	case "SHA256":
		return sha256.New(), nil
	case "SHA384":
		return sha512.New384(), nil
	case "SHA512":
		return sha512.New(), nil
	}
	return nil, fmt.Errorf("the algorithm %q is none of MD5, SHA-1, SHA-224, SHA-256, SHA-384 and SHA-512", algorithm)
}

func plainName(algorithm string) string {
	return strings.ReplaceAll(strings.ToUpper(algorithm), "-", "")
}

func isSHA256(algorithm string) bool { return plainName(algorithm) == "SHA256" }

// isStrong reports whether a checksum can stand for its file under a signature.
func (c Checksum) isStrong() bool {
	return c.Sum != "" && slices.Contains([]string{"SHA224", "SHA256", "SHA384", "SHA512"}, plainName(c.Algorithm))
}

// describe gives the entry of a file that lies in memory.
func describe(name string, data []byte) File {
	sum := sha256.Sum256(data)
	return File{Path: name, Size: int64(len(data)), Digest: hex.EncodeToString(sum[:])}
}

// compare returns one problem for each checksum that does not hold. Its error
// is a failure to read. Only algorithms other than SHA-256 need the content.
func (p Package) compare(claims []Checksum) (problems []error, err error) {
	type pending struct {
		Checksum
		hash.Hash
	}
	var unread []File
	waiting := map[string][]pending{} // by the file's digest
	differs := func(c Checksum, sum string) {
		if !strings.EqualFold(c.Sum, sum) {
			problems = append(problems, fmt.Errorf("%s differs from its %s digest in %s", c.Path, c.Algorithm, c.By))
		}
	}
	for _, c := range claims {
		f, found := Find(p.Files, c.Path)
		if c.Path == p.Meta.Path {
			f, found = describe(c.Path, p.Meta.Text), true
		}
		h, unknown := NewHash(c.Algorithm)
		switch {
		case !found:
			problems = append(problems, fmt.Errorf("%s is listed in %s but is missing", c.Path, c.By))
		case unknown != nil:
			problems = append(problems, fmt.Errorf("%s cannot be checked against %s: %w", c.Path, c.By, unknown))
		case isSHA256(c.Algorithm):
			differs(c, f.Digest)
		case c.Path == p.Meta.Path:
			h.Write(p.Meta.Text)
			differs(c, hex.EncodeToString(h.Sum(nil)))
		default:
			if len(waiting[f.Digest]) == 0 {
				unread = append(unread, f)
			}
			waiting[f.Digest] = append(waiting[f.Digest], pending{c, h})
		}
	}
	err = p.scan(unread, func(f File, content io.Reader) error {
		var hashes []io.Writer
		for _, w := range waiting[f.Digest] {
			hashes = append(hashes, w.Hash)
		}
		_, err := io.Copy(io.MultiWriter(hashes...), content)
		return err
	})
	for _, f := range unread {
		for _, w := range waiting[f.Digest] {
			differs(w.Checksum, hex.EncodeToString(w.Hash.Sum(nil)))
		}
	}
	return problems, err
}

func (p Package) scan(files []File, visit func(File, io.Reader) error) error {
	if p.Scan != nil && len(files) > 0 {
		return p.Scan(files, visit)
	}
	for _, f := range files {
		content, err := p.Open(f)
		if err != nil {
			return err
		}
		if err := errors.Join(visit(f, content), content.Close()); err != nil {
			return err
		}
	}
	return nil
}
