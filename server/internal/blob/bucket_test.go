package blob

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// bucketOf gives a bucket whose service answers in some odd way. e2e/cluster has the tests with a real one.
func bucketOf(t *testing.T, answer http.HandlerFunc) Store {
	server := httptest.NewServer(answer)
	t.Cleanup(server.Close)
	t.Setenv("AWS_ENDPOINT_URL", server.URL)
	t.Setenv("AWS_ACCESS_KEY_ID", "test")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "sesame")
	b, err := At("s3://files/prefix")
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestAnAnswerThatBreaksOffIsContinued(t *testing.T) {
	content := strings.Repeat("0123456789", 100)
	for piece, want := range map[int]error{333: nil, 0: ErrUnavailable} {
		b := bucketOf(t, func(w http.ResponseWriter, r *http.Request) {
			var from int
			_, _ = fmt.Sscanf(r.Header.Get("Range"), "bytes=%d-", &from)
			w.Header().Set("Content-Length", fmt.Sprint(len(content)-from))
			_, _ = io.WriteString(w, content[from:min(from+piece, len(content))])
		})
		file, err := b.Open(t.Context(), "folder/name")
		if err != nil {
			t.Fatal(err)
		}
		got, err := io.ReadAll(file)
		if _ = file.Close(); !errors.Is(err, want) || err == nil && string(got) != content {
			t.Errorf("in pieces of %d, it gave %d bytes and %v", piece, len(got), err)
		}
	}
}

func TestAListGoesOnAfterAnEmptyPage(t *testing.T) {
	const more = "<IsTruncated>true</IsTruncated><NextContinuationToken>%s</NextContinuationToken>"
	pages := map[string]string{
		"":  "<Contents><Key>prefix/folder/a</Key></Contents>" + fmt.Sprintf(more, "2"),
		"2": fmt.Sprintf(more, "3"),
		"3": "<Contents><Key>prefix/folder/b</Key></Contents><IsTruncated>false</IsTruncated>",
	}
	b := bucketOf(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, "<ListBucketResult>"+pages[r.URL.Query().Get("continuation-token")]+"</ListBucketResult>")
	})
	if entries, err := b.List(t.Context(), "folder"); err != nil || len(entries) != 2 || entries[1].Name != "folder/b" {
		t.Errorf("got %v, %v", entries, err)
	}
}

func TestRemovingWhatIsGoneSucceeds(t *testing.T) {
	for status, want := range map[int]error{http.StatusNoContent: nil, http.StatusNotFound: nil, http.StatusForbidden: ErrUnavailable} {
		b := bucketOf(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
		if err := b.Remove(t.Context(), "folder/name"); !errors.Is(err, want) {
			t.Errorf("%d gave %v", status, err)
		}
	}
}
