package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"libretto/server/internal/progress"
)

// maxAttempts bounds the requests in a row that bring nothing new.
const maxAttempts = 5

// resumingBody is a download that goes on from where its connection broke.
type resumingBody struct {
	ctx     context.Context
	fetcher *Fetcher
	url     *url.URL
	task    *progress.Task
	// version makes sure that the rest is that of the same content. Without one, nothing is resumed.
	version string

	body     io.ReadCloser
	offset   int64
	attempts int
}

func (f *Fetcher) resuming(ctx context.Context, u *url.URL, response *http.Response) io.ReadCloser {
	version := response.Header.Get("ETag")
	if version == "" || strings.HasPrefix(version, "W/") {
		version = response.Header.Get("Last-Modified")
	}
	_, name := path.Split(u.EscapedPath())
	task := f.Meter.Start(strings.TrimSpace("Downloading "+name), response.ContentLength)
	return &resumingBody{ctx: ctx, fetcher: f, url: u, task: task, version: version, body: response.Body}
}

func (b *resumingBody) Read(p []byte) (int, error) {
	for {
		n, err := b.body.Read(p)
		if n > 0 {
			b.offset, b.attempts = b.offset+int64(n), 0
			_, _ = b.task.Write(p[:n]) // it only counts
		}
		if err == nil || errors.Is(err, io.EOF) || b.version == "" {
			return n, err
		}
		if err := b.resume(err); err != nil || n > 0 {
			return n, err
		}
	}
}

func (b *resumingBody) resume(cause error) error {
	header := http.Header{"Range": {fmt.Sprintf("bytes=%d-", b.offset)}, "If-Range": {b.version}}
	for b.attempts < maxAttempts {
		select {
		case <-b.ctx.Done():
			return context.Cause(b.ctx)
		case <-time.After(time.Duration(b.attempts*b.attempts) * b.fetcher.patience() / 60):
		}
		b.attempts++
		response, err := b.fetcher.request(b.ctx, b.url, header)
		if err != nil {
			cause = err
			continue
		}
		if response.StatusCode != http.StatusPartialContent || !strings.HasPrefix(response.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", b.offset)) {
			_ = response.Body.Close()
			cause = errors.New("the file has changed, or its server cannot send the rest alone")
			break
		}
		_ = b.body.Close()
		b.body = response.Body
		return nil
	}
	b.version = ""
	// Not wrapped, since readers of archives take an unexpected end for a truncated file.
	return fmt.Errorf("the download broke off after %d bytes and could not be resumed: %s", b.offset, cause.Error())
}

func (b *resumingBody) Close() error {
	b.task.End()
	return b.body.Close()
}
