package docs

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"libretto/e2e/harness"
)

func TestLinks(t *testing.T) {
	eachPage(t, func(t *testing.T, p *page) {
		for _, link := range p.links {
			address, err := url.Parse(link)
			if err != nil {
				t.Errorf("%s: %v", p.name, err)
				continue
			}
			if address.IsAbs() {
				continue
			}
			target := filepath.Join(harness.Root(), p.name)
			if address.Path != "" {
				target = filepath.Join(filepath.Dir(target), address.Path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which is no file", p.name, link)
			} else if address.Fragment != "" && !slices.Contains(readPage(t, target).anchors(), address.Fragment) {
				t.Errorf("%s links to %s, which is no heading", p.name, link)
			}
		}
	})
}

var notInAnchors = regexp.MustCompile(`[^\pL\pN_ -]`)

// anchors returns the names that GitHub gives to the headings.
func (p *page) anchors() []string {
	var anchors []string
	for _, heading := range p.headings {
		base := strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
		anchor := base
		for n := 1; slices.Contains(anchors, anchor); n++ {
			anchor = fmt.Sprintf("%s-%d", base, n)
		}
		anchors = append(anchors, anchor)
	}
	return anchors
}
