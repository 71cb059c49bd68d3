package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"reflect"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"

	"libretto/server/internal/wire"
)

type object = map[string]any

func (s *Server) documentRoutes() []route {
	return []route{{
		method: http.MethodGet, path: "/openapi.json", id: "describeAPI", role: anyone, summary: "This document",
		endpoint: stream(jsonType, func(c *call) error {
			document, err := s.openAPI()
			if err != nil {
				return err
			}
			return c.JSONBlob(http.StatusOK, document)
		}),
	}}
}

// describe returns the OpenAPI 3.1 document of a table of routes.
func describe(routes []route, version, pathPrefix string) ([]byte, error) {
	schemas := schemaSet{}
	paths := map[string]object{}
	for _, r := range routes {
		path := prefix + r.path
		if paths[path] == nil {
			paths[path] = object{}
		}
		paths[path][strings.ToLower(r.method)] = schemas.operation(r)
	}
	document, err := json.MarshalIndent(object{
		"openapi":  "3.1.0",
		"info":     object{"title": "Libretto", "version": version},
		"servers":  []object{{"url": cmp.Or(pathPrefix, "/")}},
		"security": []object{{"bearer": []string{}}},
		"paths":    paths,
		"components": object{
			"schemas":         schemas,
			"securitySchemes": object{"bearer": object{"type": "http", "scheme": "bearer"}},
		},
	}, "", "  ")
	// The reflector has no setting for where its definitions lie.
	return bytes.ReplaceAll(document, []byte(`"#/$defs/`), []byte(`"#/components/schemas/`)), err
}

// schemaSet gathers the named types that operations refer to.
type schemaSet jsonschema.Definitions

func (set schemaSet) operation(r route) object {
	failure := set.content(body{jsonType, reflect.TypeFor[wire.Error]()})
	responses := object{
		strconv.Itoa(r.status): object{"description": http.StatusText(r.status), "content": set.content(r.reply)},
		"4XX":                  object{"description": "A refusal", "content": failure},
		"5XX":                  object{"description": "A failure of the server's", "content": failure},
	}
	if r.isDownload() {
		responses["206"] = object{"description": "What a Range asks for", "content": object{binaryType: object{}, "multipart/byteranges": object{}}}
		responses["304"] = object{"description": "It has not changed"}
	}
	operation := object{
		"operationId": r.id,
		"summary":     r.summary,
		"description": "The least role that may call it: " + string(r.role) + ".",
		"tags":        []string{strings.Split(r.path, "/")[1]},
		"parameters":  parametersOf(r),
		"responses":   responses,
	}
	if r.role == anyone {
		operation["security"], operation["description"] = []object{}, "It needs no sign-in."
	}
	if r.request.media != "" {
		operation["requestBody"] = object{"required": true, "content": set.content(r.request)}
	}
	return operation
}

func (set schemaSet) content(b body) object {
	switch {
	case b.media == "":
		return object{}
	case b.schema == nil:
		return object{b.media: object{}}
	}
	schema := (&jsonschema.Reflector{Anonymous: true, Mapper: enumerate}).ReflectFromType(b.schema)
	maps.Copy(set, schema.Definitions)
	schema.Version, schema.Definitions = "", nil
	return object{b.media: object{"schema": schema}}
}

func enumerate(t reflect.Type) *jsonschema.Schema {
	if t != reflect.TypeFor[wire.Role]() {
		return nil
	}
	return &jsonschema.Schema{Type: "string", Enum: []any{user, designer, administrator}}
}

func parametersOf(r route) []object {
	parameters := []object{}
	for part := range strings.SplitSeq(r.path, "/") {
		if name := strings.Trim(part, "{}"); name != part {
			parameters = append(parameters, object{"name": name, "in": "path", "required": true, "schema": object{"type": "string"}})
		}
	}
	for _, p := range r.query {
		schema := object{"type": "string"}
		if p.integer {
			schema = object{"type": "integer"}
		}
		parameters = append(parameters, object{"name": p.name, "in": "query", "required": p.required, "description": p.description, "schema": schema})
	}
	return parameters
}
