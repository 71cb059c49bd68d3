package sources

import (
	"slices"
	"strings"

	"libretto/core/value"
	"libretto/server/internal/fetch"
)

// A repository is a folder of downloads that has a credential.
type repository struct {
	folder     string
	credential fetch.Credential
}

// SignIn is for load.Options.
func (s *Source) SignIn(folder string, credential value.Value) {
	part := func(name string) string {
		if credential.Get(name).IsAbsent() {
			return ""
		}
		return credential.Get(name).Text()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.repositories = slices.DeleteFunc(s.repositories, func(r repository) bool { return r.folder == folder })
	if part("token") != "" {
		s.repositories = append(s.repositories, repository{folder, fetch.Credential{User: part("user"), Token: part("token"), TokenType: part("token_type")}})
	}
}

// download gets an import, with the credential of the last repository that has been signed in to and holds it.
func (s *Source) download(location string) (fetch.Import, error) {
	for _, r := range slices.Backward(s.repositories) {
		if strings.HasPrefix(location, r.folder) {
			fetcher, err := s.fetcher.SignedIn(location, r.credential)
			if err != nil {
				return fetch.Import{}, err
			}
			return fetcher.Get(s.ctx, location)
		}
	}
	return s.fetcher.Get(s.ctx, location)
}
