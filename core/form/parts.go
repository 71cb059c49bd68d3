package form

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"libretto/core/check"
)

const acronyms = " api ca cidr cpu db dns http https id ip os ram smtp sql ssh ssl tcp tls udp uri url vm "

// LabelOf turns site_url into Site URL.
func LabelOf(name string) string {
	words := strings.Split(strings.NewReplacer("_", " ", "-", " ").Replace(name), " ")
	for i, word := range words {
		if strings.Contains(acronyms, " "+word+" ") {
			words[i] = strings.ToUpper(word)
		}
	}
	label := strings.Join(words, " ")
	first, size := utf8.DecodeRuneInString(label)
	return string(unicode.ToUpper(first)) + label[size:]
}

// A PartNamer gives nodes the names by which a user knows them. The templates of the design are numbered first, so
// that a summary agrees with the catalog's picture, whatever else it names.
type PartNamer struct{ designed, others unlabelled }

// unlabelled holds, for each type in words, the templates that have no label, in order.
type unlabelled map[string][]string

func (u unlabelled) add(kind, template string) {
	if place, found := slices.BinarySearch(u[kind], template); !found {
		u[kind] = slices.Insert(u[kind], place, template)
	}
}

// NewPartNamer starts from the node templates of a design.
func NewPartNamer(templates []*check.Template) PartNamer {
	n := PartNamer{unlabelled{}, unlabelled{}}
	for _, t := range templates {
		if t.Decl.Meta("label").Str() == "" {
			n.designed.add(typeInWords(t.Type.Name), t.Name)
		}
	}
	return n
}

// templateOf takes apart an id such as outer/inner[2].
func templateOf(id string) (template, index string) {
	if start := strings.LastIndexByte(id, '['); start >= 0 && strings.HasSuffix(id, "]") {
		return id[:start], id[start+1 : len(id)-1]
	}
	return id, ""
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
	return LabelOf(string(words))
}

// Add notes a node, which may be one that the design has lost, or lie inside a substitution. All must be added before any is named.
func (n PartNamer) Add(id, typeName, label string) {
	template, _ := templateOf(id)
	kind := typeInWords(typeName)
	if _, found := slices.BinarySearch(n.designed[kind], template); !found && label == "" {
		n.others.add(kind, template)
	}
}

// Name gives a node's label, or else its type in words, and never the designer's own name for it. Numbers tell apart
// the templates of one type, and the nodes of one template: "File 2.1".
func (n PartNamer) Name(id, typeName, label string) string {
	template, index := templateOf(id)
	var numbers []string
	if label == "" {
		label = typeInWords(typeName)
		designed, others := n.designed[label], n.others[label]
		place, found := slices.BinarySearch(designed, template)
		if !found {
			place, _ = slices.BinarySearch(others, template)
			place += len(designed)
		}
		if len(designed)+len(others) > 1 {
			numbers = append(numbers, strconv.Itoa(place+1))
		}
	}
	if index, err := strconv.Atoi(index); err == nil {
		numbers = append(numbers, strconv.Itoa(index+1))
	}
	return strings.TrimSpace(label + " " + strings.Join(numbers, "."))
}
