package cli

import (
	"os"
	"path/filepath"
	"testing"
)

func TestACredentialIsTheSameHoweverItWasSaved(t *testing.T) {
	file := filepath.Join(t.TempDir(), "token")
	for _, saved := range []string{"é", "é\n", "\uFEFFé\r\n", "\xff\xfe\xe9\x00\r\x00\n\x00"} {
		if err := os.WriteFile(file, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		flags := environmentFlags{credentials: []string{"token=" + file}}
		if err := flags.read(); err != nil || flags.Credentials[0].Value != "é" {
			t.Errorf("%q gave %+v, %v", saved, flags.Credentials, err)
		}
	}
}
