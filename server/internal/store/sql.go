package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ErrNotFound is wrapped by the error for something that is absent, or that the caller may not see.
var ErrNotFound = errors.New("not found")

// InvalidError is a request that the store refuses as it stands.
type InvalidError struct{ error }

func (e InvalidError) Unwrap() error { return e.error }

func invalid(format string, args ...any) error { return InvalidError{fmt.Errorf(format, args...)} }

// notFound turns the absence of a row into ErrNotFound, with the name of what was sought.
func notFound(err error, what string) error {
	if errors.Is(err, sql.ErrNoRows) {
		return fmt.Errorf("%s was %w", what, ErrNotFound)
	}
	return err
}

// A querier is a pool or a transaction.
type querier interface {
	ExecContext(context.Context, string, ...any) (sql.Result, error)
	QueryContext(context.Context, string, ...any) (*sql.Rows, error)
	QueryRowContext(context.Context, string, ...any) *sql.Row
}

// conn runs queries, which have PostgreSQL's placeholders: $1, $2.
type conn struct {
	db       querier
	postgres bool
}

func (s *Store) conn(db querier) conn { return conn{db, s.shared} }

// prepare fits a query and its context to the database.
func (c conn) prepare(ctx context.Context, query string) (context.Context, string, context.CancelFunc) {
	if !c.postgres { // SQLite would number $2 and $1 in the order it meets them
		return ctx, strings.ReplaceAll(query, "$", "?"), func() {}
	}
	ctx, cancel := context.WithTimeout(ctx, queryPatience)
	return ctx, query, cancel
}

func (c conn) exec(ctx context.Context, query string, args ...any) error {
	_, err := c.change(ctx, query, args...)
	return err
}

// change is exec that also reports whether any row was affected.
func (c conn) change(ctx context.Context, query string, args ...any) (bool, error) {
	for _, arg := range args { // SQLite would take it, and the data could then never move to PostgreSQL
		if text, isText := arg.(string); isText && storable(text) != text {
			return false, errNotText
		}
	}
	ctx, query, done := c.prepare(ctx, query)
	defer done()
	result, err := c.db.ExecContext(ctx, query, args...)
	if err != nil {
		return false, c.explain(err)
	}
	n, err := result.RowsAffected()
	return n > 0, err
}

// parameters are those of a query that is put together.
type parameters []any

// add gives the placeholder of a value.
func (p *parameters) add(value any) string {
	*p = append(*p, value)
	return "$" + strconv.Itoa(len(*p))
}

// insert adds rows to a table, many with each statement.
func (c conn) insert(ctx context.Context, table string, columns []string, rows [][]any) error {
	const maxParameters = 400 // far below the limits of both databases
	for batch := range slices.Chunk(rows, maxParameters/len(columns)) {
		var args parameters
		tuples := make([]string, len(batch))
		for i, row := range batch {
			places := make([]string, len(row))
			for j, value := range row {
				places[j] = args.add(value)
			}
			tuples[i] = strings.Join(places, ", ")
		}
		if err := c.exec(ctx, `INSERT INTO `+quoted(table)+` (`+quoted(columns...)+`) VALUES (`+strings.Join(tuples, "), (")+`)`, args...); err != nil {
			return err
		}
	}
	return nil
}

func quoted(names ...string) string { return `"` + strings.Join(names, `", "`) + `"` }

// A row is a query for one, which Scan runs.
type row func(into ...any) error

func (r row) Scan(into ...any) error { return r(into...) }

func (c conn) row(ctx context.Context, query string, args ...any) row {
	return func(into ...any) error {
		return c.persist(ctx, func() error {
			ctx, query, done := c.prepare(ctx, query)
			defer done()
			return c.explain(c.db.QueryRowContext(ctx, query, args...).Scan(into...))
		})
	}
}

// persist repeats a read during an outage, unless it is part of a transaction, which the outage has ended.
func (c conn) persist(ctx context.Context, try func() error) error {
	if _, isPool := c.db.(*sql.DB); !isPool {
		return try()
	}
	return Persist(ctx, try)
}

// collect reads all the rows of a query, each into the fields that columns names.
// The list is never nil.
func collect[T any](ctx context.Context, c conn, columns func(*T) []any, query string, args ...any) (list []T, err error) {
	err = c.persist(ctx, func() (err error) {
		list, err = collectOnce(ctx, c, columns, query, args)
		return err
	})
	return list, err
}

func collectOnce[T any](ctx context.Context, c conn, columns func(*T) []any, query string, args []any) ([]T, error) {
	ctx, query, done := c.prepare(ctx, query)
	defer done()
	rows, err := c.db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, c.explain(err)
	}
	defer rows.Close()
	list := []T{}
	for rows.Next() {
		var item T
		if err := rows.Scan(columns(&item)...); err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	return list, c.explain(rows.Err())
}

// storable drops from a text what PostgreSQL cannot hold.
func storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\x00", "")
}

// now returns the time as it is stored.
func now() int64 { return time.Now().UnixMilli() }

// newID returns 80 random bits as text that is safe in a URL or a file name.
func newID() string { return strings.ToLower(rand.Text()[:16]) }
