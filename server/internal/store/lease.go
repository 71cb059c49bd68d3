package store

import (
	"context"
	"errors"
	"time"
)

// ErrCutOff is for a process that has lost a lease, or that cannot tell whether it has.
var ErrCutOff = errors.New("this process was out of touch with the database for too long, so another may have taken over")

// A Lease is the right to run a deployment on PostgreSQL.
type Lease struct {
	doubted  context.Context
	doubt    context.CancelCauseFunc
	presence *Presence
	token    string
}

// Lease takes the lease on a deployment's name, or gives nil if another has it. If that other has fallen silent,
// it waits until the silence can be believed.
func (p *Presence) Lease(ctx context.Context, team, name string) (*Lease, error) {
	if l, err := p.take(ctx, team, name); l != nil || err != nil {
		return l, err
	}
	isSilent, err := p.store.read.exists(ctx, `SELECT 1 FROM leases l JOIN servers s ON s.id = l.server_id
		WHERE l.team_id = $1 AND l.name = $2 AND s.expires < `+databaseNow, team, name)
	if !isSilent {
		return nil, err
	}
	select {
	case <-time.After(p.graceLeft()):
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if err := p.dismissSilent(ctx); err != nil {
		return nil, err
	}
	return p.take(ctx, team, name)
}

func (p *Presence) take(ctx context.Context, team, name string) (*Lease, error) {
	l := &Lease{presence: p, token: newID()}
	l.doubted, l.doubt = context.WithCancelCause(context.Background())
	p.mu.Lock()
	p.held[l] = true
	p.mu.Unlock()
	taken, err := p.store.conn(p.store.apart).change(ctx, `INSERT INTO leases (team_id, name, server_id, token, entry)
		VALUES ($1, $2, $3, $4, '') ON CONFLICT DO NOTHING`, team, name, p.id, l.token)
	if taken {
		return l, nil
	}
	l.forget(err != nil)
	if errors.Is(err, errReferred) { // until its next renewal
		err = errors.Join(ErrUnavailable, ErrCutOff)
	}
	return nil, err
}

// OnDoubt calls a function once no more steps may act under the lease. What they have done can
// still be stored, for as long as the database accepts it.
func (l *Lease) OnDoubt(call func()) (stop func() bool) { return context.AfterFunc(l.doubted, call) }

// Check returns ErrCutOff if the lease is in doubt. Unlike OnDoubt, it does not lag after the process was paused.
func (l *Lease) Check() error {
	p := l.presence
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.renewed) > p.trusted() {
		l.doubt(ErrCutOff)
	}
	return context.Cause(l.doubted)
}

// Close gives the lease up: now or, if the database is away, when that is back.
func (l *Lease) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), connectPatience)
	defer cancel()
	s := l.presence.store
	l.forget(s.conn(s.apart).exec(ctx, `DELETE FROM leases WHERE token = $1`, l.token) != nil)
	return nil
}

func (l *Lease) forget(mayRemain bool) {
	p := l.presence
	p.mu.Lock()
	defer p.mu.Unlock()
	if delete(p.held, l); mayRemain {
		p.unreleased = append(p.unreleased, l.token)
	}
}

type leaseKey struct{}

// Fence gives a context in which every write is refused with ErrCutOff once the lease has been taken away.
func (l *Lease) Fence(ctx context.Context) context.Context {
	return context.WithValue(ctx, leaseKey{}, l)
}

// checkFence locks the row of a context's lease, so that it cannot be taken away before the transaction ends.
func checkFence(ctx context.Context, tx conn) error {
	l, isFenced := ctx.Value(leaseKey{}).(*Lease)
	if !isFenced {
		return nil
	}
	held, err := tx.exists(ctx, `SELECT 1 FROM leases WHERE token = $1 FOR UPDATE`, l.token)
	if err == nil && !held {
		l.doubt(ErrCutOff)
		return ErrCutOff
	}
	return err
}

// isRepeat notes a journal entry under a context's lease, and reports whether that is stored
// already, by a commit whose answer was lost.
func isRepeat(ctx context.Context, tx conn, entry string) (bool, error) {
	l, isFenced := ctx.Value(leaseKey{}).(*Lease)
	if !isFenced {
		return false, nil
	}
	isNew, err := tx.change(ctx, `UPDATE leases SET entry = $2 WHERE token = $1 AND entry <> $2`, l.token, entry)
	return !isNew, err
}
