package engine

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"libretto/core/load"
	"libretto/core/plan"
	"libretto/core/source"
	"libretto/server/internal/blob"
	"libretto/server/internal/fetch"
)

// maxDownload bounds one downloaded artifact.
const maxDownload = 16 << 30

func isDownload(location string) bool {
	return load.HasScheme(location) && !strings.HasPrefix(location, "file:") && !load.IsBuiltin(location) && !strings.Contains(location, "!/")
}

// fetcher downloads from where the engine may, and from the HTTP hosts of an environment.
func (e *Engine) fetcher(a *access) *fetch.Fetcher {
	fetcher := e.Fetcher
	fetcher.Transport = a.endpoints
	fetcher.Allow = func(u *url.URL) bool {
		_, err := a.endpoints.Find(u.String())
		return err == nil || e.Fetcher.Allow != nil && e.Fetcher.Allow(u)
	}
	return &fetcher
}

// downloads names the hosts from which a call's artifacts are fetched, or says why one cannot be.
func (e *Engine) downloads(a *access, call *plan.Call) (grants []string, err error) {
	for _, artifact := range slices.Concat([]plan.Artifact{call.Primary}, call.Dependencies) {
		if !isDownload(artifact.Location) {
			continue
		}
		u, err := url.Parse(artifact.Location)
		switch {
		case err != nil || !e.fetcher(a).Allow(u):
			return nil, notGranted("downloading %s is not granted; an administrator can list its host in the deployment's environment", artifact)
		case !artifact.Secret:
			grants = append(grants, "download "+u.Host)
		}
	}
	return grants, nil
}

// provide gives the file of an artifact, once the bundle is unpacked. One that is not among the
// unpacked files is fetched on first use, and is there only if it is whole and has its checksum.
func (b *bundle) provide(ctx context.Context, fetcher *fetch.Fetcher, call *plan.Call, a plan.Artifact) (string, error) {
	name := b.file(a.Location)
	if isDownload(a.Location) || load.IsBuiltin(a.Location) {
		name = filepath.Join(b.dir, "fetched", fetchedPath(call, a))
	}
	_, err, _ := b.fetching.Do(name, func() (any, error) {
		if _, err := os.Stat(name); !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		return nil, b.fetch(ctx, fetcher, a, name)
	})
	if err != nil && a.Secret { // the error may repeat the address
		return "", errors.New("an artifact with a secret address cannot be fetched, or has not its checksum")
	} else if err != nil {
		return "", fmt.Errorf("%s cannot be used: %w", a, err)
	}
	return name, nil
}

// fetchedPath lays out a call's artifacts as they are where they come from, so that a script finds its dependencies.
func fetchedPath(call *plan.Call, a plan.Artifact) string {
	all := call.Primary.Digest
	for _, dependency := range call.Dependencies {
		all += dependency.Digest
	}
	if a.Location != call.Primary.Location && !slices.ContainsFunc(call.Dependencies, func(d plan.Artifact) bool { return d.Digest == a.Digest }) {
		all = a.Digest // it is the node's
	}
	u, err := url.Parse(a.Location)
	if err != nil {
		return a.Digest
	}
	origin := blob.Digest([]byte(all + u.Scheme + u.Host + "?" + u.RawQuery))
	return path.Join(origin[:32], path.Join("/", cmp.Or(strings.Trim(u.Opaque+u.Path, "/"), "artifact")))
}

func (b *bundle) fetch(ctx context.Context, fetcher *fetch.Fetcher, a plan.Artifact, name string) error {
	hash, err := newHash(a.Algorithm)
	if err != nil {
		return err
	}
	content, err := b.open(ctx, fetcher, a)
	if err != nil {
		return err
	}
	defer content.Close()
	// The partial file lies outside the bundle, which another step may be copying.
	out, err := renameio.NewPendingFile(name, renameio.WithTempDir(filepath.Dir(b.dir)), renameio.WithPermissions(0o644))
	if err != nil {
		return err
	}
	defer out.Cleanup() //nolint:errcheck // it only removes what is not wanted
	limited := &io.LimitedReader{R: content, N: maxDownload + 1}
	_, err = io.Copy(out, source.Runnable(name, io.TeeReader(limited, hash)))
	switch sum := hex.EncodeToString(hash.Sum(nil)); {
	case err != nil:
		return err
	case limited.N == 0:
		return fmt.Errorf("it is larger than %d GiB", maxDownload>>30)
	case a.Checksum != "" && !strings.EqualFold(sum, a.Checksum):
		return errChecksum(a.Algorithm, sum)
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return out.CloseAtomicallyReplace()
}

func (b *bundle) open(ctx context.Context, fetcher *fetch.Fetcher, a plan.Artifact) (_ io.ReadCloser, err error) {
	if !isDownload(a.Location) {
		return openArtifact(b.src, a.Location)
	}
	if a.Credential != nil {
		if fetcher, err = fetcher.SignedIn(a.Location, fetch.Credential(*a.Credential)); err != nil {
			return nil, err
		}
	}
	return fetcher.Open(ctx, a.Location)
}
