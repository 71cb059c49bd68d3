package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"
)

// object reads a blob with one request for as long as the reads follow each other.
type object struct {
	ctx    context.Context
	bucket *bucket
	name   string

	body io.ReadCloser
	next int64 // the offset of body
}

// ReadAt asks again for the rest of an answer that breaks off, which the client does not. S3 closes
// the connection of a reader that pauses, as one does who passes the blob on to a slow download.
func (o *object) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) { // a section asks for nothing past the end
		isFresh := o.body == nil || o.next != offset+int64(n)
		if isFresh {
			if err := o.request(offset + int64(n)); err != nil {
				return n, err
			}
		}
		read, err := o.read(p[n:])
		if n, o.next = n+read, o.next+int64(read); err != nil {
			if err = errors.Join(err, o.Close()); isFresh && read == 0 {
				return n, fmt.Errorf("%w: %s was cut short: %s", ErrUnavailable, o.name, err.Error())
			}
		}
	}
	return n, nil
}

func (o *object) request(offset int64) error {
	_ = o.Close() // it was only read
	answer, err := o.bucket.client.GetObject(o.ctx, &s3.GetObjectInput{Bucket: &o.bucket.name, Key: o.bucket.key(o.name), Range: new(fmt.Sprintf("bytes=%d-", offset))})
	if err == nil {
		o.body, o.next = answer.Body, offset
	}
	return blame(err)
}

// read gives up on an answer that stalls. The client limits only the wait for its start.
func (o *object) read(p []byte) (int, error) {
	body := o.body
	defer time.AfterFunc(patience, func() { _ = body.Close() }).Stop()
	return io.ReadFull(body, p)
}

func (o *object) Close() (err error) {
	if o.body != nil {
		err, o.body = o.body.Close(), nil
	}
	return err
}
