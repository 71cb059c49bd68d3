package pgtest

import (
	"bytes"
	"io"
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
)

// A Link is a way to a database that a test can break.
type Link struct {
	// URL is that of the database, by way of the link.
	URL string

	target     string
	flow       sync.RWMutex
	loseCommit atomic.Bool
}

// NewLink opens one to a database of the test's own.
func NewLink(t testing.TB, database string) *Link {
	u, err := url.Parse(database)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	l := &Link{target: u.Host}
	u.Host = listener.Addr().String()
	l.URL = u.String()
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go l.serve(client)
		}
	}()
	return l
}

// Cut lets nothing through and gives no error, as a broken network does, until mend is called.
func (l *Link) Cut() (mend func()) {
	l.flow.Lock()
	return sync.OnceFunc(l.flow.Unlock)
}

// LoseCommit has the next commit reach the database, and closes the connection in place of its answer.
func (l *Link) LoseCommit() { l.loseCommit.Store(true) }

func (l *Link) serve(client net.Conn) {
	defer client.Close()
	server, err := new(net.Dialer).Dial("tcp", l.target)
	if err != nil {
		return
	}
	go func() {
		defer server.Close()
		l.pass(server, client, func([]byte) bool { return false })
	}()
	l.pass(client, server, func(answer []byte) bool {
		return bytes.Contains(answer, []byte("COMMIT\x00")) && l.loseCommit.Swap(false)
	})
}

func (l *Link) pass(to io.Writer, from io.Reader, isLost func([]byte) bool) {
	for buffer := make([]byte, 64<<10); ; {
		n, err := from.Read(buffer)
		l.flow.RLock()
		isOver := err != nil || isLost(buffer[:n])
		l.flow.RUnlock()
		if isOver {
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}
