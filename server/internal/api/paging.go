package api

import (
	"net/http"
	"slices"
	"strings"

	"libretto/server/internal/store"
)

const (
	defaultPageSize = 100
	maxPageSize     = 1000
)

// pageParameters are those of a route that calls page.
var pageParameters = []parameter{
	{name: "limit", integer: true, description: "The most items to return: 100 unless given, and at most 1000."},
	{name: "after", description: "The next of the page before."},
}

func (c *call) page() (store.Page, error) {
	limit, err := c.positive("limit", defaultPageSize)
	return store.Page{Limit: int(min(limit, maxPageSize)), After: c.QueryParam("after")}, err
}

// paged makes the endpoint of a list. Its route has the pageParameters.
func paged[Out any](handle func(*call, store.Page) (Out, error)) endpoint {
	return reply(http.StatusOK, func(c *call) (out Out, err error) {
		page, err := c.page()
		if err != nil {
			return out, err
		}
		return handle(c, page)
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
