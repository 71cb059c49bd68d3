package cli

import (
	"io"
	"log/slog"
	"regexp"
)

// newLogger makes a log in which no URL keeps its user, password or query. Errors quote URLs, and those may hold tokens.
func newLogger(out io.Writer, asJSON bool, level slog.Level) *slog.Logger {
	user, query := regexp.MustCompile(`(://)[^/\s"]*@`), regexp.MustCompile(`(://[^?\s"]*\?)[^\s"]+`)
	options := &slog.HandlerOptions{Level: level, ReplaceAttr: func(_ []string, attr slog.Attr) slog.Attr {
		switch attr.Value.Any().(type) {
		case error, string:
			return slog.String(attr.Key, query.ReplaceAllString(user.ReplaceAllString(attr.Value.String(), "$1***@"), "$1***"))
		}
		return attr
	}}
	if asJSON {
		return slog.New(slog.NewJSONHandler(out, options))
	}
	return slog.New(slog.NewTextHandler(out, options))
}
