package accounts_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

// contents joins the files below a folder whose names end in a suffix.
func contents(t *testing.T, dir, suffix string) (all []byte) {
	t.Helper()
	tree := os.DirFS(dir)
	err := fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !strings.HasSuffix(path, suffix) {
			return err
		}
		data, err := fs.ReadFile(tree, path)
		all = append(all, data...)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestTheSecurityModelNamesOnlyTestsThatExist(t *testing.T) {
	var tests []byte
	for _, dir := range []string{"core", "server", "e2e"} {
		tests = append(tests, contents(t, filepath.Join(harness.Root(), dir), "_test.go")...)
	}
	named := regexp.MustCompile(`Test[A-Z]\w+`).FindAll(contents(t, filepath.Join(harness.Root(), "docs"), "security.md"), -1)
	for _, name := range named {
		if !bytes.Contains(tests, []byte("func "+string(name)+"(")) {
			t.Errorf("docs/security.md names %s, which is no test", name)
		}
	}
	if len(named) == 0 {
		t.Error("docs/security.md names no test")
	}
}

func TestNoPasswordOrTokenIsStored(t *testing.T) {
	server := harness.Serve(t)
	customer := server.AddUser("customer", "user", "Main")
	token := harness.Ask[struct{ Token string }](customer, "POST", "account/tokens", map[string]string{"name": "for a script"}).Token
	server.Stop()
	stored := contents(t, server.Data, "")
	_, link, _ := strings.Cut(server.SignIn, "token=")
	for text, isStored := range map[string]bool{"for a script": true, harness.Password: false, customer.Token: false, token: false, link: false} {
		if bytes.Contains(stored, []byte(text)) != isStored {
			t.Errorf("whether %q lies in the data directory is not %v", text, isStored)
		}
	}
}
