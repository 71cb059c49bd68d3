package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"libretto/core/catalog"
	"libretto/core/csar"
	"libretto/server/internal/wire"
)

const (
	maxNotes = 10_000
	// versionKey starts the block of TOSCA.meta that makes a version's tree its own.
	versionKey = "Libretto-Version"
)

// A Publication is the next version of a service.
type Publication struct {
	// Project is empty on the command line. The service is the project's, or else the team's of that name.
	Team, Project string
	Revision      int64
	// Name and Audience may be empty. The service then keeps its own, or a new one has FirstName and is for the team.
	Name, FirstName string
	Audience        wire.Audience
	Version
	Draft *Draft
}

// Publish stores a version, and the service if this is its first. A withdrawn service is offered again.
func (s *Store) Publish(ctx context.Context, p Publication) (published wire.ServiceSummary, err error) {
	p.Notes, p.Description = strings.TrimSpace(p.Notes), strings.ReplaceAll(p.Description, "\x00", "") // PostgreSQL's text has no NUL
	if utf8.RuneCountInString(p.Notes) > maxNotes || !utf8.ValidString(p.Notes) || strings.ContainsRune(p.Notes, 0) {
		return published, invalid("the notes must be text of at most %d characters", maxNotes)
	}
	if err := cmp.Or(checkAudience(p.Audience), p.Draft.checkProject()); err != nil {
		return published, err
	}
	err = s.write(ctx, func(tx conn) error {
		id, number, err := p.claim(ctx, tx)
		if err != nil {
			return err
		}
		meta := &p.Draft.Meta
		meta.Blocks = slices.DeleteFunc(slices.Clone(meta.Blocks), func(b csar.Block) bool { return b[0].Key == versionKey })
		meta.Blocks = append(meta.Blocks, csar.Block{{Key: versionKey, Value: fmt.Sprintf("%s.%d", id, number)}})
		tree, err := p.Draft.save(ctx, tx)
		if err != nil {
			return err
		}
		if len(p.Offer.Profiles)+len(p.Offer.Substitutions) == 0 {
			p.Offer = catalog.Offer{}
		}
		if err := tx.exec(ctx, `INSERT INTO service_versions (service_id, number, tree_id, author, notes, description, orderable, offer, parts, nodes, created)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`,
			id, number, tree, p.Author, p.Notes, p.Description, p.Orderable, document{p.Offer}, document{p.Parts}, document{p.Nodes}, now()); err != nil {
			return err
		}
		if published, err = service(ctx, tx, `s.id = $1`, id); err != nil {
			return err
		}
		return checkProfiles(ctx, tx, published)
	})
	return published, err
}

func checkAudience(audience wire.Audience) error {
	if audience != "" && audience != wire.AudienceTeam && audience != wire.AudienceEveryone {
		return invalid("the audience must be %q or %q", wire.AudienceTeam, wire.AudienceEveryone)
	}
	return nil
}

// claim finds or makes the service, and takes its next number.
func (p *Publication) claim(ctx context.Context, tx conn) (id string, number int64, err error) {
	own, err := service(ctx, tx, `s.project_id = $1`, p.Project)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return "", 0, err
	}
	name, err := CleanName(cmp.Or(p.Name, own.Name, p.FirstName))
	if err != nil {
		return "", 0, err
	}
	namesake, err := service(ctx, tx, `s.team_id = $1 AND s.name = $2`, p.Team, name)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return "", 0, err
	}
	// A project takes over a service whose own project has gone only if it asks for it by name.
	if namesake.ID != own.ID && namesake.ID != "" && p.Project != "" {
		_, err := service(ctx, tx, `s.id = $1 AND s.project_id IS NULL`, namesake.ID)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return "", 0, err
		} else if err != nil || own.ID != "" || p.Name == "" {
			return "", 0, ConflictError(fmt.Sprintf("the team has published another service as %q; choose another name", name))
		}
	}
	before := cmp.Or(own, namesake)
	id, number = cmp.Or(before.ID, newID()), before.Latest+1
	return id, number, tx.exec(ctx, `INSERT INTO services (id, team_id, project_id, name, audience, withdrawn, latest, search, created, updated, revision)
		VALUES ($1, $2, (SELECT id FROM projects WHERE id = $3), $4, $5, FALSE, $6, $7, $8, $8, $9)
		ON CONFLICT (id) DO UPDATE SET project_id = COALESCE(excluded.project_id, services.project_id), name = excluded.name,
		revision = COALESCE(NULLIF(excluded.revision, 0), services.revision),
		audience = excluded.audience, withdrawn = FALSE, latest = excluded.latest, search = excluded.search, updated = excluded.updated`,
		id, p.Team, p.Project, name, cmp.Or(p.Audience, before.Audience, wire.AudienceTeam), number, strings.ToLower(name+"\n"+p.Description), now(), p.Revision)
}

// checkProfiles refuses a service that offers a profile whose name its team can already import from another.
func checkProfiles(ctx context.Context, tx conn, mine wire.ServiceSummary) error {
	type offered struct {
		id, name string
		catalog.Offer
	}
	all, err := collect(ctx, tx, func(o *offered) []any { return []any{&o.id, &o.name, document{&o.Offer}} },
		`SELECT s.id, s.name, v.offer FROM services s JOIN service_versions v ON v.service_id = s.id
		WHERE `+usableByTeam+` AND v.offer <> '{}' AND (s.team_id = $1 OR $2 = 'everyone')`, mine.Team, mine.Audience)
	own, others := []string{}, map[string]string{}
	for _, o := range all {
		for profile := range o.Profiles {
			if o.id == mine.ID {
				own = append(own, profile)
			} else {
				others[profile] = o.name
			}
		}
	}
	slices.Sort(own)
	for _, profile := range own {
		if name, taken := others[profile]; taken {
			return ConflictError(fmt.Sprintf("the profile %q is published already, by %q; import it from there, or give this one another name", profile, name))
		}
	}
	return err
}

// ChangeService changes who can use a service.
func (s *Store) ChangeService(ctx context.Context, id string, change wire.ServiceChange) (changed wire.ServiceSummary, err error) {
	if err := checkAudience(change.Audience); err != nil {
		return changed, err
	}
	err = s.write(ctx, func(tx conn) error {
		err := tx.exec(ctx, `UPDATE services SET audience = COALESCE(NULLIF($2, ''), audience), withdrawn = COALESCE($3, withdrawn) WHERE id = $1`,
			id, change.Audience, change.Withdrawn)
		if err == nil {
			changed, err = service(ctx, tx, `s.id = $1`, id)
		}
		if err != nil {
			return err
		}
		return checkProfiles(ctx, tx, changed)
	})
	return changed, err
}
