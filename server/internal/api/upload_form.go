package api

import (
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"reflect"
	"strings"
	"unicode"
	"unicode/utf8"

	"libretto/core/csar"
	"libretto/server/internal/sources"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// maxTemplateFiles bounds what an upload of empty files can take in memory.
const maxTemplateFiles = 100_000

// withTemplate makes the endpoint of a handler that takes a request and a template, for the team that the request names.
func withTemplate[In, Out any](s *Server, teamOf func(In) string, handle func(*call, In, *sources.Source) (Out, error)) endpoint {
	e := reply(http.StatusCreated, func(c *call) (out Out, err error) {
		form, err := c.Request().MultipartReader()
		if err != nil {
			return out, invalid("the request must be multipart/form-data")
		}
		var in In
		if part, err := form.NextPart(); err != nil || part.FormName() != wire.PartRequest {
			return out, invalid("the form must start with the part %q", wire.PartRequest)
		} else if err := decode(io.LimitReader(part, defaultMaxBody), &in); err != nil {
			return out, err
		}
		team, err := c.team(teamOf(in))
		if err != nil {
			return out, err
		}
		draft := s.Store.NewDraft()
		defer draft.Discard()
		if err := readTemplate(form, draft); err != nil {
			return out, err
		}
		src, err := sources.Drafted(c.ctx(), draft, sources.Options{Fetcher: s.Fetcher, Catalog: sources.CatalogOf(s.Store, team)})
		if err != nil {
			return out, err
		}
		defer src.Close()
		return handle(c, in, src)
	})
	e.request = body{formType, reflect.TypeFor[In]()}
	return e
}

func readTemplate(form *multipart.Reader, draft *store.Draft) error {
	for range maxTemplateFiles {
		part, err := form.NextPart()
		if err != nil {
			return invalid("the form must end with the part %q: %v", wire.PartLayout, err)
		}
		// The part's own FileName has no folders.
		_, about, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		switch name, location := about["name"], about["filename"]; {
		case name == wire.PartLayout:
			return readLayout(part, draft)
		case name != wire.PartFile && name != wire.PartExecutable:
			return invalid("the form has no part %q", name)
		case location == "" || !utf8.ValidString(location) || strings.ContainsFunc(location, unicode.IsControl):
			return invalid("%q cannot name a file", location)
		default:
			if err := draft.Add(location, name == wire.PartExecutable, part); err != nil {
				return err
			}
		}
	}
	return refuse(http.StatusRequestEntityTooLarge, "too-large", "a template has fewer than %d files", maxTemplateFiles)
}

func readLayout(part io.Reader, draft *store.Draft) (err error) {
	var layout wire.TemplateLayout
	if err := decode(io.LimitReader(part, csar.MaxDefinitionSize), &layout); err != nil {
		return err
	}
	if layout.Meta == "" {
		layout.Meta = csar.Meta{Entry: layout.Entry}.Token()
	}
	if draft.Meta, err = csar.ParseToken(layout.Meta); err != nil {
		return invalid("the layout cannot be read: %v", err)
	}
	draft.Meta.Beside = layout.Beside
	return nil
}
