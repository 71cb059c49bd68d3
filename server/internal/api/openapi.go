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

const promise = "Under " + prefix + ", operations, parameters and fields keep their names and meanings. New ones may be added, " +
	"and so may error codes and the values of an enum. A request with an unknown field or parameter is refused."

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
	words, err := readGlossary()
	if err != nil {
		return nil, err
	}
	// A reply may gain fields, which a client must not refuse.
	schemas := schemaSet{jsonschema.Definitions{}, &jsonschema.Reflector{
		Anonymous: true, AllowAdditionalProperties: true, Mapper: words.enumerate, LookupComment: words.comment,
	}}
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
		"info":     object{"title": "Libretto", "version": version, "description": promise},
		"servers":  []object{{"url": cmp.Or(pathPrefix, "/")}},
		"security": []object{{"bearer": []string{}}},
		"paths":    paths,
		"components": object{
			"schemas":         schemas.definitions,
			"securitySchemes": object{"bearer": object{"type": "http", "scheme": "bearer"}},
		},
	}, "", "  ")
	// The reflector has no setting for where its definitions lie.
	return bytes.ReplaceAll(document, []byte(`"#/$defs/`), []byte(`"#/components/schemas/`)), err
}

// schemaSet gathers the named types that operations refer to.
type schemaSet struct {
	definitions jsonschema.Definitions
	reflector   *jsonschema.Reflector
}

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
	schema := set.schema(b.schema)
	if b.media != formType {
		return object{b.media: object{"schema": schema}}
	}
	files := object{"type": "array", "items": object{"contentMediaType": binaryType}, "description": "Each has its path in the template as its filename."}
	return object{b.media: object{"schema": object{
		"type": "object", "required": []string{wire.PartRequest, wire.PartLayout},
		"description": "The request comes first and the layout last. A file with the run bit is an executable.",
		"properties": object{
			wire.PartRequest: schema, wire.PartFile: files, wire.PartExecutable: files, wire.PartLayout: set.schema(reflect.TypeFor[wire.TemplateLayout]()),
		},
	}}}
}

func (set schemaSet) schema(t reflect.Type) *jsonschema.Schema {
	schema := set.reflector.ReflectFromType(t)
	maps.Copy(set.definitions, schema.Definitions)
	schema.Version, schema.Definitions = "", nil
	return schema
}

func parametersOf(r route) []object {
	parameters := []object{}
	for part := range strings.SplitSeq(r.path, "/") {
		if name := strings.Trim(part, "{}"); name != part {
			p := parameter{name: name}
			if name == "number" {
				p.kind = integer
			}
			parameters = append(parameters, object{"name": name, "in": "path", "required": true, "schema": p.schema()})
		}
	}
	for _, p := range r.query {
		parameters = append(parameters, object{"name": p.name, "in": "query", "required": p.required, "description": p.description, "schema": p.schema()})
	}
	return parameters
}

func (p parameter) schema() object {
	schema := object{"type": cmp.Or(p.kind, "string")}
	switch {
	case p.kind == integer:
		schema["minimum"] = 1
	case p.kind == repeated:
		schema["items"] = object{"type": "string"}
	case len(p.choices) > 0:
		schema["enum"] = p.choices
	}
	return schema
}
