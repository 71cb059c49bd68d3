package api

import (
	"bytes"
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pb33f/libopenapi/datamodel"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

var pathParameter = regexp.MustCompile(`\{\w+\}`)

// contract is the OpenAPI document, against which client.do holds every reply of every test.
type contract struct {
	sync.Mutex
	paths    map[string]any
	compiler *jsonschema.Compiler
}

var loadContract = sync.OnceValues(func() (*contract, error) {
	text, err := describe(new(Server).routes(), "test", "")
	if err != nil {
		return nil, err
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	c := &contract{paths: document.(object)["paths"].(object), compiler: jsonschema.NewCompiler()}
	c.compiler.AssertFormat()
	return c, c.compiler.AddResource("urn:api", document)
})

// operation finds what the document says of a request. A literal segment goes before a parameter.
func (c *contract) operation(method, path string) (template string, responses object) {
	for candidate, methods := range c.paths {
		matches := slices.EqualFunc(strings.Split(candidate, "/"), strings.Split(path, "/"), func(a, b string) bool { return a == b || strings.HasPrefix(a, "{") })
		if operation, ok := methods.(object)[method].(object); ok && matches && (template == "" || candidate < template) {
			template, responses = candidate, operation["responses"].(object)
		}
	}
	return template, responses
}

func (c *contract) check(request *http.Request, a answer) error {
	method := strings.ToLower(request.Method)
	template, responses := c.operation(method, request.URL.EscapedPath())
	if template == "" {
		return nil // the web app, or no operation
	}
	status := fmt.Sprint(a.status)
	if responses[status] == nil {
		status = status[:1] + "XX"
	}
	response, isDocumented := responses[status].(object)
	content, _ := response["content"].(object)
	media, _, _ := mime.ParseMediaType(a.header.Get("Content-Type"))
	described, isOffered := content[media].(object)
	switch {
	case isDocumented && len(content) == 0 && len(a.body) == 0:
		return nil
	case !isOffered:
		return fmt.Errorf("the status %d with %q is not documented", a.status, media)
	case described["schema"] == nil:
		return nil
	}
	escape := func(key string) string { return url.PathEscape(strings.ReplaceAll(key, "/", "~1")) }
	c.Lock()
	defer c.Unlock()
	schema, err := c.compiler.Compile(fmt.Sprintf("urn:api#/paths/%s/%s/responses/%s/content/%s/schema", escape(template), method, status, escape(media)))
	if err != nil {
		return err
	}
	reply, err := jsonschema.UnmarshalJSON(bytes.NewReader(a.body))
	return cmp.Or(err, schema.Validate(reply))
}

func TestTheDocumentIsValidOpenAPI(t *testing.T) {
	text := newClient(t).with("Authorization", "").do("GET", "/api/v1/openapi.json", nil).expect(http.StatusOK).body
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	must(t, err)
	standard, err := jsonschema.UnmarshalJSON(strings.NewReader(datamodel.OpenAPI31SchemaData)) // the OpenAPI Initiative's
	must(t, err)
	compiler := jsonschema.NewCompiler()
	must(t, compiler.AddResource("urn:openapi", standard))
	must(t, compiler.AddResource("urn:api", document))
	schema := compiler.MustCompile("urn:openapi")
	must(t, schema.Validate(document))
	if delete(document.(object), "info"); schema.Validate(document) == nil {
		t.Error("a document without its info passes")
	}
	// That schema does not look into the types. Each must be there, and be valid JSON Schema.
	for _, reference := range regexp.MustCompile(`"\$ref": "(.*)"`).FindAllSubmatch(text, -1) {
		_, err := compiler.Compile("urn:api" + string(reference[1]))
		must(t, err)
	}

	c, err := loadContract()
	must(t, err)
	ids := map[string]bool{}
	for _, r := range new(Server).routes() {
		operation := c.paths[prefix+r.path].(object)[strings.ToLower(r.method)].(object)
		if _, isPublic := operation["security"]; operation["operationId"] != r.id || ids[r.id] || r.summary == "" || isPublic != (r.role == anyone) {
			t.Errorf("%s %s is documented as %v", r.method, r.path, operation)
		}
		ids[r.id] = true
	}
}

func TestAReplyThatBreaksTheDocumentIsNoticed(t *testing.T) {
	c, err := loadContract()
	must(t, err)
	request := &http.Request{Method: http.MethodGet, URL: &url.URL{Path: "/api/v1/teams"}}
	for body, status := range map[string]int{`{"items": null}`: 200, `{"items": [], "next": 1}`: 200, `{"items": []}`: 201, `{}`: 404} {
		if c.check(request, answer{status: status, header: http.Header{"Content-Type": {jsonType}}, body: []byte(body)}) == nil {
			t.Errorf("%d %s passes", status, body)
		}
	}
}

func TestListsThatCanGrowHavePages(t *testing.T) {
	for _, r := range new(Server).routes() {
		if r.reply.schema == nil || r.reply.schema.Kind() != reflect.Struct || r.id == "listExamples" || r.id == "listExportFormats" { // they are part of the program
			continue
		}
		_, isList := r.reply.schema.FieldByName("Items")
		_, hasNext := r.reply.schema.FieldByName("Next")
		if isList != hasNext || isList != slices.ContainsFunc(r.query, func(p parameter) bool { return p.name == "after" }) {
			t.Errorf("%s must have all of items, next and the parameters of a page, or none", r.id)
		}
	}
}

func TestTheDocumentNamesThingsAlikeAndExplainsThem(t *testing.T) {
	var document struct {
		Components struct {
			Schemas map[string]struct{ Properties map[string]any }
		}
	}
	newClient(t).read("/api/v1/openapi.json", &document)
	schemas := document.Components.Schemas
	for name, schema := range schemas {
		if _, isList := schema.Properties["items"]; isList != strings.HasSuffix(name, "List") && name != "Draft" {
			t.Errorf("%s must be a list by both its name and its items, or by neither", name)
		}
		for field, described := range schema.Properties {
			p, _ := described.(object) // one that takes any value is just true
			if strings.ContainsAny(field, "_-") || strings.HasSuffix(field, "At") != (p["format"] == "date-time") && field != "time" {
				t.Errorf("%s.%s is not named like the others", name, field)
			}
		}
	}
	if status := schemas["DeploymentRun"].Properties["status"]; !strings.Contains(fmt.Sprint(status), "failed cancelled") {
		t.Errorf("a run's status is described as %+v", status)
	}
	if team := schemas["OrderRequest"].Properties["team"]; !strings.Contains(fmt.Sprint(team), "defaults to") {
		t.Errorf("an order's team is described as %+v", team)
	}
}

func TestAQueryThatTheOperationDoesNotTakeIsRefused(t *testing.T) {
	c := newClient(t)
	for query, cause := range map[string]string{
		"serach=a": `no parameter "serach"`, "all=yes": "true or false", "limit=0": "above zero",
		"limit=1&limit=2": "more than once", "search=100%": "cannot be read",
	} {
		c.do("GET", "/api/v1/catalog?"+query, nil).refused(http.StatusBadRequest, cause)
	}
	c.do("GET", "/api/v1/catalog?search=&after=&all=false&limit=5000", nil).expect(http.StatusOK)
}
