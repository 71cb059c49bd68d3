package cli

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"log/slog"
	"os"
	"sync"
)

// A certificate follows its files, so that renewing it needs no restart.
type certificate struct {
	certFile, keyFile string
	log               *slog.Logger

	mu      sync.Mutex
	current *tls.Certificate
	// seen describes the files as they last were.
	seen string
}

func loadTLS(certFile, keyFile string, log *slog.Logger) (*tls.Config, error) {
	c := &certificate{certFile: certFile, keyFile: keyFile, log: log}
	if err := c.load(); err != nil {
		return nil, fmt.Errorf("--tls-cert and --tls-key: %w", err)
	}
	return &tls.Config{MinVersion: tls.VersionTLS12, GetCertificate: c.get}, nil
}

func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.load(); err != nil { // one of the two files may have been renewed so far
		c.log.Warn("the certificate's files have changed but cannot be used, so the earlier one stays", "error", err)
	}
	return c.current, nil
}

func (c *certificate) load() error {
	state := stateOf(c.certFile) + stateOf(c.keyFile)
	if state == c.seen {
		return nil
	}
	c.seen = state
	pair, err := c.read()
	if err == nil {
		c.current = &pair
	}
	return err
}

func (c *certificate) read() (tls.Certificate, error) {
	chain, chainErr := readText(c.certFile)
	key, err := readText(c.keyFile)
	if err = cmp.Or(chainErr, err); err != nil {
		return tls.Certificate{}, err
	}
	return tls.X509KeyPair([]byte(chain), []byte(key))
}

func stateOf(name string) string {
	info, err := os.Stat(name)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintln(info.ModTime().UnixNano(), info.Size(), info.Mode())
}
