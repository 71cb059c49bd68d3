package fetch

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"libretto/core/csar"
	"libretto/core/diag"
)

// userSchemes are the transports of git that Fetcher.AsUser allows.
var userSchemes = []string{"https", "http", "ssh", "git", "file"}

// Repository names a folder of one commit of a git repository.
type Repository struct {
	URL string
	// Ref is a branch, a tag or a full commit id. It is the default branch if it is empty.
	Ref string
	// Path is the folder, or "" for all of it.
	Path string
}

// ParseRepository reads git+URL#REF:PATH, of which the last two parts may be
// left out. An http or https URL that ends in .git needs no prefix.
func ParseRepository(name string) (Repository, bool) {
	address, rest, _ := strings.Cut(name, "#")
	address, hasPrefix := strings.CutPrefix(address, "git+")
	ref, folder, _ := strings.Cut(rest, ":")
	return Repository{address, ref, folder}, hasPrefix && strings.Contains(address, "://") || IsURL(address) && strings.HasSuffix(address, ".git")
}

// vet returns a repository in the form that git is given, with any password apart.
// Nothing in it can be taken for an option, a refspec or another host.
func (f *Fetcher) vet(r Repository) (Repository, *url.Userinfo, error) {
	r.Ref, r.Path = cmp.Or(r.Ref, "HEAD"), strings.Trim(path.Clean(r.Path), "/")
	if r.Path == "." {
		r.Path = ""
	}
	if !regexp.MustCompile(`^[\pL\pN_][^\x00-\x20\x7f~^:?*\[\\]*$`).MatchString(r.Ref) {
		return r, nil, fmt.Errorf("%.100q is not the name of a branch, a tag or a commit", r.Ref)
	}
	if r.Path != "" {
		if err := csar.CheckPath(r.Path); err != nil {
			return r, nil, err
		}
	}
	u, err := url.Parse(r.URL)
	if err != nil || u.Opaque != "" || u.RawQuery != "" || u.Fragment != "" || !slices.Contains(userSchemes, u.Scheme) {
		return r, nil, errors.New("the repository needs a plain URL, such as https://example.com/team/shop.git")
	}
	if !f.AsUser {
		if _, err := f.parse(r.URL); err != nil {
			return r, nil, err
		}
	}
	if f.Offline && u.Scheme != "file" {
		return r, nil, fmt.Errorf("%s: %w", diag.Redact(u.String()), ErrOffline)
	}
	var user *url.Userinfo
	if _, hasPassword := u.User.Password(); IsURL(r.URL) && (hasPassword || !f.AsUser) {
		user, u.User = u.User, nil
	}
	r.URL = u.String()
	return r, user, nil
}
