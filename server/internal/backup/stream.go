// Package backup copies a live store to one stream, and fills an empty store of either database from that.
//
// The stream is a line that names its layout, a line with the key or with nothing, and then a tar archive,
// compressed with zstd and encrypted with age under that key. The archive holds, in this order:
//
//	manifest            JSON
//	deployments/ID/...  the folder of each deployment
//	outdated/ID         says that the folder has changed since; what there now is of it follows
//	rows                JSON, as often as the tables need
//	blobs/NAME          each large file, as it is stored
package backup

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/klauspost/compress/zstd"

	"libretto/server/internal/secrets"
)

const (
	heading = "Libretto backup, layout %d\n"
	layout  = 1

	manifestEntry = "manifest"
	foldersEntry  = "deployments" // as in the data directory
	outdatedEntry = "outdated"
	rowsEntry     = "rows"
	blobsEntry    = "blobs"
)

// A Manifest says what a backup is of.
type Manifest struct {
	Format int64     `json:"format"`
	Begun  time.Time `json:"begun"`
	// Dir is where the data directory was.
	Dir string `json:"dir"`
}

// seal writes the stream of the archive that fill writes.
func seal(out io.Writer, key secrets.Key, withKey bool, fill func(io.Writer) error) error {
	keyLine := []byte("\n")
	if withKey {
		keyLine = secrets.Keys{key}.Text()
	}
	if _, err := fmt.Fprintf(out, heading+"%s", layout, keyLine); err != nil {
		return err
	}
	encrypted, err := secrets.Keys{key}.Box().EncryptTo(out)
	if err != nil {
		return err
	}
	compressed, err := zstd.NewWriter(encrypted, zstd.WithEncoderLevel(zstd.SpeedFastest))
	if err != nil {
		return err
	}
	// After a failure the encryption gets no end, so what has been written cannot pass for a backup.
	if err := fill(compressed); err != nil {
		compressed.Reset(nil)
		return err
	}
	if err := compressed.Close(); err != nil {
		return err
	}
	return encrypted.Close()
}

// Is reports whether a stream starts as a backup does.
func Is(in io.Reader) bool {
	_, err := fmt.Fscanf(io.LimitReader(in, 64), heading, new(int))
	return err == nil
}

// readHeading gives the key that a backup holds, if any.
func readHeading(in *bufio.Reader) (secrets.Keys, error) {
	var found int
	line, err := in.ReadSlice('\n')
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return nil, err
	}
	if _, err := fmt.Sscanf(string(line), heading, &found); err != nil {
		return nil, errors.New(`it is not a backup as "libretto backup" writes them`)
	}
	if found != layout {
		return nil, fmt.Errorf("its layout is %d, but this Libretto knows only layout %d; use a newer Libretto", found, layout)
	}
	if line, err = in.ReadSlice('\n'); err != nil {
		return nil, damaged(err)
	} else if len(bytes.TrimSpace(line)) == 0 {
		return nil, nil
	}
	keys, err := secrets.ParseKeys(line)
	return keys, damaged(err)
}

// unseal gives the archive that follows the heading.
func unseal(in io.Reader, keys secrets.Keys) (io.ReadCloser, error) {
	plain, err := keys.Box().Decrypt(in)
	if err != nil {
		return nil, fmt.Errorf("the key does not open it, or it is damaged; it needs the key that was in use when it was made (%w)", err)
	}
	archive, err := zstd.NewReader(plain, zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	return checked{archive.IOReadCloser()}, nil
}

// checked tells the faults of a backup from those of the place that it is copied to.
type checked struct{ io.ReadCloser }

func (c checked) Read(p []byte) (int, error) {
	n, err := c.ReadCloser.Read(p)
	if !errors.Is(err, io.EOF) {
		err = damaged(err)
	}
	return n, err
}

func damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("it is cut short or damaged (%s)", err.Error())
}
