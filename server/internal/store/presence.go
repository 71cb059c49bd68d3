package store

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"
)

// DefaultLifetime is how long a process may be silent before the others end its presence. It renews that every
// tenth of the time, and stops its own steps after three quarters. A takeover within 30 s has 14 s left to plan.
const DefaultLifetime = 16 * time.Second

// databaseNow is the time by the one clock that all servers share.
const databaseNow = `CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)`

// A Presence is a process's row among the servers of a PostgreSQL database. Its leases go when the row does.
type Presence struct {
	store    *Store
	id, name string
	lifetime time.Duration
	log      *slog.Logger
	stop     context.CancelFunc
	loops    sync.WaitGroup
	watchdog *time.Timer

	mu sync.Mutex
	// renewed is when the last renewal that succeeded was sent, and regained when the first was, or the last to follow a gap.
	renewed, regained time.Time
	held              map[*Lease]bool
	// unreleased has the tokens of leases that are no longer held, but whose rows may remain.
	unreleased []string
}

// Appear makes this process known to the others, until the presence is closed.
func (s *Store) Appear(ctx context.Context, name string, lifetime time.Duration, log *slog.Logger) (*Presence, error) {
	p := &Presence{store: s, id: newID(), name: name, lifetime: lifetime, log: log, held: map[*Lease]bool{}, renewed: time.Now(), regained: time.Now()}
	if err := p.insert(ctx); err != nil {
		return nil, err
	}
	p.watchdog = time.AfterFunc(p.trusted(), p.cutOff)
	ctx, p.stop = context.WithCancel(context.WithoutCancel(ctx))
	p.loops.Go(func() { p.every(ctx, "this server's presence cannot be renewed", p.renew) })
	p.loops.Go(func() { p.every(ctx, "the leases of other servers cannot be looked at", p.tidy) })
	return p, nil
}

// Close gives up the presence and its leases.
func (p *Presence) Close() {
	p.stop()
	p.loops.Wait()
	p.watchdog.Stop()
	ctx, cancel := context.WithTimeout(context.Background(), connectPatience)
	defer cancel()
	_ = p.store.conn(p.store.pulse).exec(ctx, `DELETE FROM servers WHERE id = $1`, p.id) // or else it expires
}

// trusted is how long after a renewal no other server can have taken over.
func (p *Presence) trusted() time.Duration { return p.lifetime * 3 / 4 }

// every repeats an act, and logs the first of a row of failures.
func (p *Presence) every(ctx context.Context, failure string, act func(context.Context) error) {
	ticks := time.NewTicker(p.lifetime / 10)
	defer ticks.Stop()
	for failing := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks.C:
		}
		err := act(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			p.log.Error(failure, "error", err)
		}
		failing = err != nil
	}
}

func (p *Presence) insert(ctx context.Context) error {
	return p.store.conn(p.store.pulse).exec(ctx, `INSERT INTO servers (id, name, expires) VALUES ($1, $2, `+databaseNow+` + $3)`,
		p.id, p.name, p.lifetime.Milliseconds())
}

func (p *Presence) renew(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, connectPatience)
	defer cancel()
	sent := time.Now()
	present, err := p.store.conn(p.store.pulse).change(ctx, `UPDATE servers SET expires = `+databaseNow+` + $2 WHERE id = $1`, p.id, p.lifetime.Milliseconds())
	if err == nil && !present {
		p.log.Warn("this server was silent for too long, so others have taken over its runs")
		p.cutOff()
		err = p.insert(ctx)
	}
	if err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if sent.Sub(p.renewed) > p.lifetime/2 {
		p.regained = sent
	}
	p.renewed = sent
	p.watchdog.Reset(p.trusted() - time.Since(sent))
	return nil
}

// cutOff tells the holders of all leases to stop acting on them.
func (p *Presence) cutOff() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for lease := range p.held {
		lease.doubt(ErrCutOff)
	}
}

// graceLeft says how much longer the others have to renew. After an outage of the database every server looks
// silent, and a process that has just started, or has had a gap itself, cannot tell that from their death.
func (p *Presence) graceLeft() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	grace := p.lifetime * 3 / 8 // outlasts a renewal that hangs
	if time.Since(p.renewed) > p.lifetime/2 {
		return grace
	}
	return grace - time.Since(p.regained)
}

// tidy frees the leases that are left over.
func (p *Presence) tidy(ctx context.Context) error {
	p.mu.Lock()
	tokens := slices.Clone(p.unreleased)
	p.mu.Unlock()
	if len(tokens) > 0 {
		if err := p.store.conn(p.store.apart).exec(ctx, `DELETE FROM leases WHERE token = ANY ($1)`, tokens); err != nil {
			return err
		}
		p.mu.Lock()
		p.unreleased = p.unreleased[len(tokens):]
		p.mu.Unlock()
	}
	return p.dismissSilent(ctx)
}

// dismissSilent ends the presences that have expired. It discards the jobs of all that are gone,
// as River never rescues a job that has no time limit.
func (p *Presence) dismissSilent(ctx context.Context) error {
	if p.graceLeft() > 0 {
		return nil
	}
	names, err := collect(ctx, p.store.conn(p.store.apart), oneColumn, `WITH
		silent AS (DELETE FROM servers WHERE expires < `+databaseNow+` AND id <> $1 RETURNING id, name),
		jobs AS (UPDATE river_job SET state = 'discarded', finalized_at = now() WHERE state = 'running'
			AND attempted_by[1] NOT IN (SELECT id FROM servers EXCEPT SELECT id FROM silent))
		SELECT name FROM silent`, p.id)
	for _, name := range names {
		p.log.Warn("a server has fallen silent, so its runs are taken over", "server", name)
	}
	return err
}
