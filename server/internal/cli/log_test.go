package cli

import (
	"errors"
	"log/slog"
	"strings"
	"testing"
)

func TestTheLogKeepsNoSecretOfAURL(t *testing.T) {
	for _, asJSON := range []bool{false, true} {
		var log strings.Builder
		newLogger(&log, asJSON, slog.LevelInfo).Error("postgres://me:HUSH@db/x", "error", errors.New(`Get "https://HUSH@a@host/path?sig=HUSH": refused`), "n", 7)
		if got := log.String(); strings.Contains(got, "HUSH") || !strings.Contains(got, "host/path") || !strings.Contains(got, "refused") {
			t.Error(got)
		}
	}
}
