package store

import (
	"math"
	"strconv"
)

// Page asks for part of a list.
type Page struct {
	Limit int
	// After is the Next of the page before, or empty for the first page.
	After string
}

// trim takes the Limit+1 rows of a query, and returns a page of them and the cursor of the next.
func trim[T any](rows []T, page Page, cursor func(T) string) (items []T, next string) {
	if len(rows) <= page.Limit {
		return rows, ""
	}
	return rows[:page.Limit], cursor(rows[page.Limit-1])
}

func errBadCursor(page Page) error {
	return invalid("%q is not the \"next\" of a page of this list", page.After)
}

// beforeNumber reads the cursor of a list that counts down.
func (p Page) beforeNumber() (int64, error) {
	if p.After == "" {
		return math.MaxInt64, nil
	}
	number, err := strconv.ParseInt(p.After, 10, 64)
	if err != nil {
		return 0, errBadCursor(p)
	}
	return number, nil
}
