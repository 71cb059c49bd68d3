package client

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/textproto"

	"libretto/core/csar"
	"libretto/server/internal/wire"
)

// A Copier gives each file of a template to add, and then returns its metadata.
type Copier func(add func(location string, executable bool, content io.Reader) error) (csar.Meta, error)

// Upload streams a request with its template.
func Upload[Out any](ctx context.Context, c Client, path string, request any, template Copier) (Out, error) {
	body, pipe := io.Pipe()
	form := multipart.NewWriter(pipe)
	written := make(chan error, 1)
	go func() {
		err := writeTemplate(form, request, template)
		written <- err
		pipe.CloseWithError(err)
	}()
	out, err := Send[Out](ctx, c, http.MethodPost, path, form.FormDataContentType(), body)
	_ = body.Close() // it ends the writer, and cannot fail
	if cause := <-written; cause != nil && !errors.Is(cause, io.ErrClosedPipe) {
		return out, cause
	}
	return out, err
}

func writeTemplate(form *multipart.Writer, request any, template Copier) error {
	if err := writeJSON(form, wire.PartRequest, request); err != nil {
		return err
	}
	meta, err := template(func(location string, executable bool, content io.Reader) error {
		name := wire.PartFile
		if executable {
			name = wire.PartExecutable
		}
		disposition := mime.FormatMediaType("form-data", map[string]string{"name": name, "filename": location})
		part, err := form.CreatePart(textproto.MIMEHeader{"Content-Disposition": {disposition}})
		if err == nil {
			_, err = io.Copy(part, content)
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := writeJSON(form, wire.PartLayout, wire.TemplateLayout{Meta: meta.Token(), Beside: meta.Beside}); err != nil {
		return err
	}
	return form.Close()
}

func writeJSON(form *multipart.Writer, name string, message any) error {
	part, err := form.CreateFormField(name)
	if err != nil {
		return err
	}
	return json.NewEncoder(part).Encode(message)
}
