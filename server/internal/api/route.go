package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

const (
	prefix = "/api/v1"

	jsonType   = "application/json"
	binaryType = "application/octet-stream"
	formType   = "multipart/form-data"

	defaultMaxBody = 1 << 20
)

// route is one operation. The router and the OpenAPI document are both made from the table of them.
type route struct {
	method string
	// path follows the prefix, with its parameters as in OpenAPI: /projects/{id}.
	path    string
	id      string
	summary string
	// role is the least that may call it. A route without one is refused to all.
	role wire.Role
	// isForAnySession lets in someone who has yet to choose their own password.
	isForAnySession bool
	// isPage is set for an address that people open, and to whose query a mail program may have added.
	isPage bool

	audit auditing
	query []parameter
	// maxBody replaces defaultMaxBody.
	maxBody int64
	endpoint
}

// endpoint is a handler with the shapes of its request and its reply.
type endpoint struct {
	status         int
	request, reply body
	handle         func(*call) error
}

// body is JSON of a Go type, or bytes of a media type. The zero value is no body.
type body struct {
	media  string
	schema reflect.Type
}

// call is a request with its signed-in account.
type call struct {
	echo.Context
	account store.Account
	// subject names what the call is about, for the audit log. By default it is the reply's Name.
	subject string
}

func (c *call) ctx() context.Context { return c.Request().Context() }

// reply makes the endpoint of a handler that takes no body and answers with JSON.
func reply[Out any](status int, handle func(*call) (Out, error)) endpoint {
	return endpoint{status: status, reply: body{jsonType, reflect.TypeFor[Out]()}, handle: func(c *call) error {
		out, err := handle(c)
		if err != nil {
			return err
		}
		c.subject = cmp.Or(c.subject, nameOf(out))
		return c.JSON(status, out)
	}}
}

// accept makes the endpoint of a handler that takes JSON and answers with JSON.
func accept[In, Out any](status int, handle func(*call, In) (Out, error)) endpoint {
	e := reply(status, func(c *call) (out Out, err error) {
		var in In
		if err := decode(c.Request().Body, &in); err != nil {
			return out, err
		}
		return handle(c, in)
	})
	e.request = body{jsonType, reflect.TypeFor[In]()}
	return e
}

// upload makes the endpoint of a handler that streams the request's body and answers with JSON.
func upload[Out any](handle func(*call, io.Reader) (Out, error)) endpoint {
	e := reply(http.StatusCreated, func(c *call) (Out, error) { return handle(c, c.Request().Body) })
	e.request = body{media: binaryType}
	return e
}

// stream makes the endpoint of a handler that writes its own reply.
func stream(media string, handle func(*call) error) endpoint {
	return endpoint{status: http.StatusOK, reply: body{media: media}, handle: handle}
}

// noContent makes the endpoint of a handler that has nothing to say when it succeeds.
func noContent(handle func(*call) error) endpoint {
	return endpoint{status: http.StatusNoContent, handle: func(c *call) error {
		if err := handle(c); err != nil {
			return err
		}
		return c.NoContent(http.StatusNoContent)
	}}
}

func decode(r io.Reader, into any) error {
	data, err := io.ReadAll(r)
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		return err
	}
	if err != nil {
		return invalid("the request is not whole: %v", err)
	}
	if !utf8.Valid(data) { // the decoder would put other characters in, without a word
		return invalid("the request is not UTF-8; a file in another encoding must be uploaded")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return invalid("%s cannot be a JSON %s", cmp.Or(mismatch.Field, "the request"), mismatch.Value)
	}
	switch {
	case errors.Is(err, io.EOF):
		return invalid("the request needs a JSON body")
	case err != nil:
		return invalid("the request is not the JSON that is expected: %s", strings.TrimPrefix(err.Error(), "json: "))
	case decoder.More():
		return invalid("the request holds more than one JSON value")
	}
	return nil
}

func (r route) isDownload() bool { return r.method == http.MethodGet && r.reply.media == binaryType }

// pattern returns the path as echo writes it.
func (r route) pattern() string {
	return prefix + strings.NewReplacer("{", ":", "}", "").Replace(r.path)
}

func (s *Server) handler(r route) echo.HandlerFunc {
	maxBody := cmp.Or(r.maxBody, defaultMaxBody)
	return func(context echo.Context) error {
		c := &call{Context: context}
		err := s.admit(c, r)
		c.Set(operationKey, r.id)
		c.Set(userKey, c.account.User.Name)
		if err := s.limitRate(c); err != nil { // with no entry in the audit log, which a flood would fill
			return err
		}
		if c.Response().Before(func() { s.record(c, r) }); err != nil {
			return err
		}
		if r.role != anyone && r.method == http.MethodGet {
			defer s.watch(c)()
		}
		if err := r.checkQuery(c.Request().URL.RawQuery); err != nil {
			return err
		}
		if r.isDownload() {
			c.Response().Writer = &errorsAsJSON{ResponseWriter: c.Response().Writer}
		}
		return s.withBody(c, maxBody, r.handle)
	}
}
