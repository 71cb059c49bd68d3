package api

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"libretto/server/internal/store"
)

const (
	defaultPageSize = 100
	maxPageSize     = 1000
)

// pageParameters are those of a route whose endpoint is paged.
var pageParameters = []parameter{
	{name: "limit", kind: integer, description: "The most items to return: 100 unless given, and at most 1000."},
	{name: "after", description: "The next of the page before."},
}

// paged makes the endpoint of a list. Its route has the pageParameters.
func paged[Out any](handle func(*call, store.Page) (Out, error)) endpoint {
	return reply(http.StatusOK, func(c *call) (Out, error) {
		limit := min(cmp.Or(c.number("limit"), defaultPageSize), maxPageSize)
		return handle(c, store.Page{Limit: int(limit), After: c.QueryParam("after")})
	})
}

// pageOf cuts a page from a list that has to be read whole, in the order of its keys.
func pageOf[T any](all []T, page store.Page, key func(T) string) (items []T, next string) {
	items = slices.DeleteFunc(append([]T{}, all...), func(item T) bool { return key(item) <= page.After })
	slices.SortFunc(items, func(a, b T) int { return strings.Compare(key(a), key(b)) })
	if len(items) <= page.Limit {
		return items, ""
	}
	return items[:page.Limit], key(items[page.Limit-1])
}
