package pgtest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5"
)

// Server is a PostgreSQL of a test's own, on loopback. Its locale does not order text by bytes, as few in production do.
type Server struct {
	// Address is its host and port.
	Address            string
	bin, dir, password string
	owner              *syscall.Credential
	process            *exec.Cmd
	leash              io.Closer
}

// New starts a server, which the caller must Close.
func New() (*Server, error) {
	initdb, err := exec.LookPath("initdb")
	if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(debian) > 0 {
		initdb, err = debian[len(debian)-1], nil
	}
	if err != nil {
		return nil, fmt.Errorf("the tests need PostgreSQL 15 or later, which .ci/programs installs: %w", err)
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	s := &Server{Address: listener.Addr().String(), bin: filepath.Dir(initdb), password: rand.Text()}
	if s.dir, err = os.MkdirTemp("", "libretto-postgres-"); err != nil {
		return nil, err
	}
	if err := errors.Join(s.create(), listener.Close()); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, s.Start()
}

func (s *Server) create() error {
	if os.Geteuid() == 0 { // PostgreSQL refuses root
		nobody, err := user.Lookup("nobody")
		if err != nil {
			return err
		}
		uid, _ := strconv.Atoi(nobody.Uid)
		gid, _ := strconv.Atoi(nobody.Gid)
		s.owner = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
		if err := os.Chown(s.dir, uid, gid); err != nil {
			return err
		}
	}
	if err := os.WriteFile(filepath.Join(s.dir, "password"), []byte(s.password), 0o644); err != nil {
		return err
	}
	output, err := s.command(filepath.Join(s.bin, "initdb"), "-D", "data", "-U", "test", "--pwfile=password", "--auth=password", "--no-sync",
		"--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US").CombinedOutput()
	if err != nil {
		return fmt.Errorf("initdb: %w\n%s", err, output)
	}
	return nil
}

func (s *Server) command(name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(context.Background(), name, args...)
	command.Dir, command.SysProcAttr = s.dir, &syscall.SysProcAttr{Credential: s.owner}
	return command
}

// Start starts a server that has crashed, and waits until it answers.
func (s *Server) Start() (err error) {
	_, port, _ := net.SplitHostPort(s.Address)
	// The shell ends the server when its input closes, so none outlives a test that is killed.
	s.process = s.command("sh", "-c", `"$@" >>log 2>&1 & read -r _; kill -QUIT $!; wait`, "sh", filepath.Join(s.bin, "postgres"),
		"-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-c", "fsync=off", "-c", "max_connections=300")
	if s.leash, err = s.process.StdinPipe(); err != nil {
		return err
	}
	if err := s.process.Start(); err != nil {
		return err
	}
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if err = s.exec("SELECT"); err == nil {
			return nil
		}
	}
	log, _ := os.ReadFile(filepath.Join(s.dir, "log"))
	return fmt.Errorf("%w\n%s", err, log)
}

// Crash ends the server without a checkpoint or a word to its clients.
func (s *Server) Crash() {
	if s.process != nil {
		_, _ = s.leash.Close(), s.process.Wait() // it is gone either way
		s.process = nil
	}
}

// Close ends the server and removes its files.
func (s *Server) Close() error {
	s.Crash()
	return os.RemoveAll(s.dir)
}

// NewDatabase creates an empty database, and returns its URL.
func (s *Server) NewDatabase() (string, error) {
	name := "t" + strings.ToLower(rand.Text())
	return s.url(name), s.exec("CREATE DATABASE " + name)
}

func (s *Server) url(database string) string {
	return fmt.Sprintf("postgres://test:%s@%s/%s?sslmode=disable", s.password, s.Address, database)
}

func (s *Server) exec(statement string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, s.url("postgres"))
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}
