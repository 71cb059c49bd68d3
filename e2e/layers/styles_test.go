package layers_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

// bareClass matches a rule for every element of a class.
var bareClass = regexp.MustCompile(`(?m)^\.([\w-]+)( \{|,$)`)

// A page's style sheet stays when the page is left. So its rule for a class would restyle the next page that uses the name.
func TestAStyleSheetReachesNoOtherPage(t *testing.T) {
	// What several pages share, and so each of them loads.
	shared := map[string]bool{"styles": true, "ui": true, "fields": true, "order": true, "deployments": true}
	className := regexp.MustCompile(`className="([^"]*)"`)
	root, styledBy, usedBy := os.DirFS("../../web/src"), map[string]string{}, map[string][]string{}
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if extension := path.Ext(name); err != nil || extension != ".css" && extension != ".tsx" {
			return err
		}
		text, err := fs.ReadFile(root, name)
		for _, rule := range bareClass.FindAllSubmatch(text, -1) {
			if !shared[topOf(name)] {
				styledBy[name+" ."+string(rule[1])] = string(rule[1])
			}
		}
		for _, attribute := range className.FindAllSubmatch(text, -1) {
			for class := range strings.FieldsSeq(string(attribute[1])) {
				usedBy[class] = append(usedBy[class], name)
			}
		}
		return err
	})
	if err != nil || len(styledBy) == 0 {
		t.Fatalf("found %d rules: %v", len(styledBy), err)
	}
	for rule, class := range styledBy {
		for _, view := range usedBy[class] {
			if topOf(view) != topOf(rule) {
				t.Errorf("%s also applies to %s", rule, view)
			}
		}
	}
}

func topOf(name string) string {
	top, _, _ := strings.Cut(name, "/")
	return top
}
