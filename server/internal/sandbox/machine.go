package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/url"
	"regexp"
	"strings"
	"syscall"
	"time"

	"libretto/core/source"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"
)

const connectTimeout = 30 * time.Second

// A Machine is a host that is reached by SSH.
type Machine struct {
	Address, Port, User string
	hostKey             ssh.PublicKey
	privateKey          string
	signer              ssh.Signer
}

// NewMachine checks how to reach HOST[:PORT]. The host key is a line of a .pub file or of known_hosts.
func NewMachine(host, user, hostKey, privateKey string) (*Machine, error) {
	u, err := url.Parse("//" + host)
	if err != nil || u.Host != host || !regexp.MustCompile(`^[\w:][\w.:-]*$`).MatchString(u.Hostname()) {
		return nil, fmt.Errorf("%q is not HOST or HOST:PORT", host)
	}
	if !regexp.MustCompile(`^\w[\w.@-]*$`).MatchString(user) {
		return nil, fmt.Errorf("%q cannot be the name of a user on %s", user, host)
	}
	m := &Machine{Address: u.Hostname(), Port: cmp.Or(u.Port(), "22"), User: user, privateKey: strings.TrimSpace(source.Plain([]byte(privateKey))) + "\n"}
	if m.hostKey, _, _, _, err = ssh.ParseAuthorizedKey([]byte(hostKey)); err != nil {
		return nil, fmt.Errorf(`the host key of %s is not a public key such as "ssh-ed25519 AAAA..."`, host)
	}
	if m.signer, err = ssh.ParsePrivateKey([]byte(m.privateKey)); err != nil {
		return nil, fmt.Errorf("the credential of %s is not a private key without a passphrase", host)
	}
	return m, nil
}

func (m *Machine) String() string { return m.User + "@" + m.hostPort() }

func (m *Machine) hostPort() string { return net.JoinHostPort(m.Address, m.Port) }

// knownHosts gives a file for OpenSSH that holds this machine alone.
func (m *Machine) knownHosts() string {
	return knownhosts.Line([]string{m.hostPort()}, m.hostKey) + "\n"
}

// connect signs in. The connection ends with the context. It tries again if the server hangs up,
// as sshd does when too many others are signing in (MaxStartups in sshd_config(5)).
func (m *Machine) connect(ctx context.Context) (*ssh.Client, error) {
	for deadline := time.Now().Add(connectTimeout); ; {
		client, err := m.signIn(ctx)
		hungUp := errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE)
		if !hungUp || time.Now().After(deadline) {
			return client, err
		}
		select {
		case <-time.After(rand.N(time.Second)): // so that the steps do not all come back at once
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

func (m *Machine) signIn(ctx context.Context) (*ssh.Client, error) {
	config := &ssh.ClientConfig{
		User: m.User, Auth: []ssh.AuthMethod{ssh.PublicKeys(m.signer)},
		HostKeyAlgorithms: []string{m.hostKey.Type()},
		HostKeyCallback: func(host string, remote net.Addr, key ssh.PublicKey) error {
			if ssh.FixedHostKey(m.hostKey)(host, remote, key) != nil {
				return errors.New("its host key is " + ssh.FingerprintSHA256(key) + ", not the one that the environment lists")
			}
			return nil
		},
	}
	if m.hostKey.Type() == ssh.KeyAlgoRSA {
		config.HostKeyAlgorithms = []string{ssh.KeyAlgoRSASHA512, ssh.KeyAlgoRSASHA256}
	}
	conn, err := (&net.Dialer{Timeout: connectTimeout}).DialContext(ctx, "tcp", m.hostPort())
	if err != nil {
		return nil, fmt.Errorf("%s cannot be reached: %w", m, err)
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	silence := time.AfterFunc(connectTimeout, func() { _ = conn.Close() })
	defer silence.Stop()
	secured, channels, requests, err := ssh.NewClientConn(conn, m.hostPort(), config)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be signed in to: %w", m, err)
	}
	return ssh.NewClient(secured, channels, requests), nil
}
