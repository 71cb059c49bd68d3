package form

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
)

// A PartNamer gives nodes the names by which a user knows them. It holds the one template of each type, or "" if there
// are several.
type PartNamer map[string]string

// templateOf takes apart an id such as outer/inner[2].
func templateOf(id string) (template, index string) {
	template, index, _ = strings.Cut(id[strings.LastIndexByte(id, '/')+1:], "[")
	return template, strings.TrimSuffix(index, "]")
}

// typeInWords turns acme.nodes.HTTPMailQueue into HTTP mail queue.
func typeInWords(name string) string {
	letters := []rune(name[strings.LastIndexAny(name, ".:")+1:])
	var words []rune
	for i, letter := range letters {
		startsWord := i+2 < len(letters) && unicode.IsLower(letters[i+1]) && unicode.IsLower(letters[i+2])
		if i > 0 && unicode.IsUpper(letter) && startsWord {
			words, letter = append(words, ' '), unicode.ToLower(letter)
		}
		words = append(words, letter)
	}
	return string(words)
}

// Add notes a node. All must be added before any is named.
func (n PartNamer) Add(id, typeName string) {
	template, _ := templateOf(id)
	if other, seen := n[typeName]; seen && other != template {
		template = ""
	}
	n[typeName] = template
}

// Name gives a node's label, or else its type in words. Only where that would not tell it from another is its own name used.
func (n PartNamer) Name(id, typeName, label string) string {
	words, number := templateOf(id)
	if n[typeName] != "" {
		words = typeInWords(typeName)
	}
	name := cmp.Or(label, LabelOf(cmp.Or(words, id)))
	if index, err := strconv.Atoi(number); err == nil {
		name += " " + strconv.Itoa(index+1)
	}
	return name
}
