package api

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"syscall"

	"github.com/labstack/echo/v4"

	"libretto/core/csar"
	"libretto/core/diag"
	"libretto/server/internal/blob"
	"libretto/server/internal/engine"
	"libretto/server/internal/openid"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// refusal is an error that says how it is to be answered.
type refusal struct {
	status int
	body   wire.Error
}

func (r *refusal) Error() string { return r.body.Message }

func refuse(status int, code, format string, args ...any) *refusal {
	return &refusal{status, wire.Error{Code: code, Message: fmt.Sprintf(format, args...)}}
}

func invalid(format string, args ...any) *refusal {
	return refuse(http.StatusBadRequest, "invalid", format, args...)
}

func byStatus(status int) *refusal {
	text := strings.ToLower(http.StatusText(status))
	return refuse(status, strings.ReplaceAll(text, " ", "-"), "%s", text)
}

// conflictCodes tells apart the conflicts for which a client has a remedy.
var conflictCodes = map[store.ConflictError]string{
	engine.ErrBusy: "busy", engine.ErrNameInUse: "name-in-use", store.ErrStalePlan: "stale-plan", store.ErrTaken: "taken",
}

// classify returns the answer to an error, or nil for a fault of the server's own.
func classify(err error) *refusal {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r
	}
	if e, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return refuse(http.StatusRequestEntityTooLarge, "too-large", "the request is larger than the limit of %d bytes", e.Limit)
	}
	if e, ok := errors.AsType[*echo.HTTPError](err); ok {
		return byStatus(e.Code)
	}
	if e, ok := errors.AsType[*engine.RefusalError](err); ok {
		code := "refused"
		if e.NotGranted {
			code = "not-granted"
		}
		return &refusal{http.StatusUnprocessableEntity, wire.Error{
			Code: code, Message: e.Message, Fields: e.Inputs, Diagnostics: e.Diagnostics.Reports(), DiagnosticsText: asText(e.Diagnostics),
		}}
	}
	if e, ok := errors.AsType[store.ConflictError](err); ok {
		if code := conflictCodes[e]; code != "" {
			return refuse(http.StatusConflict, code, "%v", err)
		}
		return refuse(http.StatusConflict, "conflict", "%v", e)
	}
	_, isInvalid := errors.AsType[store.InvalidError](err)
	switch {
	case errors.Is(err, csar.ErrTooLarge):
		return refuse(http.StatusRequestEntityTooLarge, "too-large", "%v", err)
	case isInvalid:
		return invalid("%v", err)
	case errors.Is(err, store.ErrNotFound):
		return refuse(http.StatusNotFound, "not-found", "%v", err)
	case errors.Is(err, store.ErrWrongPassword), errors.Is(err, store.ErrOtherBrowser), errors.Is(err, store.ErrDisabled):
		return unauthenticated(err.Error())
	case errors.Is(err, store.ErrTooManyAttempts):
		return refuse(http.StatusTooManyRequests, "too-many-attempts", "%v", err)
	case errors.Is(err, openid.ErrUnavailable):
		return refuse(http.StatusBadGateway, "provider-failed", "%v; the server's log has the cause", openid.ErrUnavailable)
	case errors.Is(err, store.ErrStale):
		return refuse(http.StatusConflict, "stale-revision", "%v", err)
	case errors.Is(err, store.ErrUnavailable):
		return refuse(http.StatusServiceUnavailable, "unavailable", "the server cannot reach its database; when it can again, look whether this was done before you repeat it")
	case errors.Is(err, blob.ErrUnavailable):
		return refuse(http.StatusServiceUnavailable, "unavailable", "the server cannot use its storage, so nothing was stored; its log has the cause")
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		return refuse(http.StatusInsufficientStorage, "disk-full", "the server's disk is full, so nothing was stored")
	}
	return nil
}

// reportError answers in the one error format. The cause of a fault goes to the log alone.
func (s *Server) reportError(err error, c echo.Context) {
	request := c.Request()
	r := classify(err)
	if r == nil {
		r = refuse(http.StatusInternalServerError, "internal", "the server failed; its log has the cause")
	}
	if r.status >= http.StatusInternalServerError && request.Context().Err() == nil {
		s.Log.Error("a request failed", "method", request.Method, "path", request.URL.Path, "error", err)
	}
	if c.Response().Committed {
		// The status has gone out. Only a broken connection tells the client that the rest has not.
		panic(http.ErrAbortHandler)
	}
	header := c.Response().Header()
	header.Del("Content-Disposition")
	header.Del("Content-Type")
	switch r.status {
	case http.StatusUnauthorized:
		header.Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests:
		header.Set("Retry-After", cmp.Or(header.Get("Retry-After"), fmt.Sprint(store.AttemptWindow.Seconds())))
	}
	_ = c.JSON(r.status, r.body) // fails only if the client has gone
}

// errorsAsJSON puts the refusals that http.ServeContent writes by itself into the one error format.
type errorsAsJSON struct {
	http.ResponseWriter
	replaced bool
}

func (w *errorsAsJSON) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *errorsAsJSON) WriteHeader(status int) {
	if w.replaced = status >= http.StatusBadRequest && w.Header().Get("Content-Type") != jsonType; !w.replaced {
		w.ResponseWriter.WriteHeader(status)
		return
	}
	w.Header().Set("Content-Type", jsonType)
	w.Header().Del("Content-Disposition")
	w.ResponseWriter.WriteHeader(status)
	_ = json.NewEncoder(w.ResponseWriter).Encode(byStatus(status).body) // fails only if the client has gone
}

func (w *errorsAsJSON) Write(data []byte) (int, error) {
	if w.replaced {
		return len(data), nil
	}
	return w.ResponseWriter.Write(data)
}

// asText gives diagnostics as a terminal shows them.
func asText(list diag.List) string {
	var text strings.Builder
	_ = list.WriteText(&text) // a builder never fails
	return text.String()
}
