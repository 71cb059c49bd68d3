package api

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// parameter is a parameter of the query.
type parameter struct {
	name, description string
	kind              kind
	required          bool
	// choices, if there are any, are all that it may be.
	choices []string
}

// kind is a parameter's type in JSON Schema. The zero value is one text.
type kind string

const (
	integer  kind = "integer" // above zero
	boolean  kind = "boolean"
	repeated kind = "array"
)

// checkQuery refuses what the route does not take, since a misspelt "revision" would otherwise give the newest.
// An empty value counts as left out.
func (r route) checkQuery(rawQuery string) error {
	if r.isPage {
		return nil
	}
	query, err := url.ParseQuery(rawQuery)
	if err != nil {
		return invalid("the query cannot be read: %v", err)
	}
	delete(query, browserParameter)
	for _, p := range r.query {
		if p.kind != repeated && len(query[p.name]) > 1 {
			return invalid("the parameter %q is given more than once", p.name)
		} else if err := p.check(query.Get(p.name)); err != nil {
			return err
		}
		delete(query, p.name)
	}
	if len(query) > 0 {
		return invalid("the operation has no parameter %q", slices.Min(slices.Collect(maps.Keys(query))))
	}
	return nil
}

func (p parameter) check(text string) error {
	switch {
	case text == "" && p.required:
		return invalid("the parameter %q is missing", p.name)
	case text == "":
	case p.kind == integer:
		if n, err := strconv.ParseInt(text, 10, 64); err != nil || n < 1 {
			return invalid("the parameter %q must be a whole number above zero", p.name)
		}
	case p.kind == boolean && text != "true" && text != "false":
		return invalid("the parameter %q must be true or false", p.name)
	case len(p.choices) > 0 && !slices.Contains(p.choices, text):
		return invalid("the parameter %q must be one of %s", p.name, strings.Join(p.choices, ", "))
	}
	return nil
}

// number gives an integer parameter, or 0 if it is left out.
func (c *call) number(name string) int64 {
	n, _ := strconv.ParseInt(c.QueryParam(name), 10, 64) // checkQuery has read it
	return n
}

func (c *call) flag(name string) bool { return c.QueryParam(name) == "true" }
