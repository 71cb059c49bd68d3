package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/mattn/go-sqlite3"
)

// ErrUnavailable is wrapped by the error for a database that cannot be reached, or is too busy. If the connection
// was lost during a commit, the change may have been stored.
var ErrUnavailable = errors.New("the database cannot be reached")

// errReferred is wrapped by the error for a row that others refer to.
var errReferred = errors.New("a reference would be broken")

var errNotText = invalid("a text holds a NUL character, or is not UTF-8")

// explain gives the errors of both databases the same meanings.
func (c conn) explain(err error) error {
	if err == nil {
		return nil
	}
	lite, _ := errors.AsType[sqlite3.Error](err)
	var state string
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		state = e.Code
	}
	switch {
	case lite.ExtendedCode == sqlite3.ErrConstraintForeignKey, state == "23503":
		return fmt.Errorf("%w: %w", errReferred, err)
	case lite.Code == sqlite3.ErrFull, slices.Contains([]syscall.Errno{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}, lite.SystemErrno), state == "53100":
		return fmt.Errorf("%w: %w", syscall.ENOSPC, err)
	case state == "22021":
		return errNotText
	case state == "54000":
		return invalid("a name is too long for the database")
	case lite.Code == sqlite3.ErrBusy, c.postgres && isOutage(err, state):
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return err
}

// passingStates has the starts of PostgreSQL's codes for what may succeed if it is tried again.
var passingStates = []string{
	"08",    // the connection has failed
	"25006", // it is a replica, as after a failover
	"25P03", // the transaction has idled too long
	"40",    // a deadlock, or a conflict with another transaction
	"53200", // it is out of memory
	"55P03", // lock_timeout
	"57",    // it is stopping or starting, or statement_timeout
}

func isOutage(err error, state string) bool {
	_, cannotConnect := errors.AsType[*pgconn.ConnectError](err)
	_, isNetwork := errors.AsType[net.Error](err) // as is a deadline
	if errors.Is(err, context.Canceled) {
		return false
	}
	for _, lost := range []error{io.EOF, io.ErrUnexpectedEOF, driver.ErrBadConn, pgconn.ErrConnClosed, sql.ErrConnDone} {
		if errors.Is(err, lost) {
			return true
		}
	}
	return cannotConnect || isNetwork || slices.ContainsFunc(passingStates, func(start string) bool { return strings.HasPrefix(state, start) })
}
