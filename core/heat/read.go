package heat

import (
	"encoding/json"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"libretto/core/csar"
	"libretto/core/diag"
	"libretto/core/source"
	"libretto/core/syntax"
	"libretto/core/value"
)

const versionKey = "heat_template_version"

// IsTemplate reports whether a file is a HOT template, however broken.
func IsTemplate(data []byte) bool {
	file := source.NewFile("", data)
	if !strings.Contains(file.Text, versionKey) {
		return false
	}
	root, problems := syntax.Parse(file)
	return root.Get(versionKey) != nil || problems.HasErrors() && !csar.MentionsTOSCA(data)
}

// parse reads a template as Heat does, which is as JSON or else as YAML 1.1.
func parse(location string, data []byte) (*syntax.Node, diag.List) {
	file := source.NewFile(location, data)
	root, problems := syntax.Parse(file)
	if problems.HasErrors() || json.Valid([]byte(file.Text)) {
		return root, problems
	}
	var found diag.Collector
	older := asYAML11(*root, &found)
	return &older, diag.Merge(problems, found.List())
}

// asYAML11 gives a copy of a tree in which each plain scalar is what YAML 1.1 makes of it, in the spelling of 1.2.
func asYAML11(n syntax.Node, found *diag.Collector) syntax.Node {
	if n.Kind >= syntax.Seq {
		items, keys := make([]syntax.Node, len(n.Items)), map[string]bool{}
		for i, item := range n.Items {
			if items[i] = asYAML11(item, found); n.Kind != syntax.Map || i%2 == 1 {
				continue
			}
			if key := &items[i]; !key.IsScalar() {
				found.Add(diag.WrongShape, key.Span, "the key of a map must be a string, not %s", key.Kind)
			} else if keys[key.Text] {
				found.Add(diag.DuplicateKey, key.Span, "Heat reads this key as %q, which the map has already", key.Text)
			}
			keys[items[i].Text] = true
		}
		n.Items = items
		return n
	}
	tagged := n.Kind != syntax.KindOfPlain(n.Text) || strings.HasSuffix(strings.TrimRight(n.Span.File.Text[:n.Span.Start], " "), "!!str")
	if n.Style != syntax.Plain || n.Kind == syntax.Null || tagged {
		return n
	}
	v := plain11(n.Text)
	if !v.IsKnown() {
		found.Add(diag.LimitExceeded, n.Span, "this integer needs more than 64 bits; put it in quotes")
	}
	n.Kind, n.Text = kindsOfText[v.Kind()], v.Text()
	return n
}

var kindsOfText = map[value.Kind]syntax.Kind{value.BoolKind: syntax.Bool, value.IntKind: syntax.Int, value.FloatKind: syntax.Float, value.StringKind: syntax.String}

var numbers11 = sync.OnceValues(func() (integer, float *regexp.Regexp) {
	return regexp.MustCompile(`^[-+]?(0b[01_]+|0x[0-9a-fA-F_]+|0[0-7_]*|[1-9][0-9_]*(:[0-5]?[0-9])*)$`),
		regexp.MustCompile(`^(([-+]?[0-9][0-9_]*\.[0-9_]*|\.[0-9][0-9_]*)([eE][-+][0-9]+)?|[-+]?[0-9][0-9_]*(:[0-5]?[0-9])+\.[0-9_]*)$`)
})

// plain11 reads an unquoted scalar that is not null. Dates are strings to Heat. An integer that is too large is unknown.
func plain11(text string) value.Value {
	switch text {
	case "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE":
		return value.Bool(true)
	case "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE":
		return value.Bool(false)
	}
	if v := value.FromPlain(text); v.Kind() == value.FloatKind && !strings.ContainsAny(text, "0123456789") {
		return value.Float(v.Float()) // .inf or .nan
	}
	integer, float := numbers11()
	isInteger, digits := integer.MatchString(text), strings.ReplaceAll(text, "_", "")
	switch {
	case !isInteger && !float.MatchString(text):
		return value.String(text)
	case isInteger && !strings.Contains(text, ":"):
		if i, err := strconv.ParseInt(digits, 0, 64); err == nil {
			return value.Int(i)
		}
		return value.Unknown(value.IntKind)
	}
	sum := 0.0
	for part := range strings.SplitSeq(strings.TrimLeft(digits, "+-"), ":") { // 1:30 is 90
		f, _ := strconv.ParseFloat(part, 64) // one that is out of range is infinite, to Heat too
		sum = sum*60 + f
	}
	if text[0] == '-' {
		sum = -sum
	}
	if !isInteger {
		return value.Float(sum)
	} else if math.Abs(sum) >= 1<<53 {
		return value.Unknown(value.IntKind)
	}
	return value.Int(int64(sum))
}
