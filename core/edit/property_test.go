package edit_test

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"libretto/core/edit"
	"libretto/core/source"
	"libretto/core/syntax"
)

// A scribe writes random YAML, in which every key and comment is unique.
type scribe struct {
	*rapid.T
	indent, listIndent, serial int
}

func (s *scribe) pick(n int) int { return rapid.IntRange(0, n-1).Draw(s.T, "pick") }

func (s *scribe) unique(prefix string) string {
	s.serial++
	return fmt.Sprint(prefix, s.serial, "_")
}

func (s *scribe) lineEnd() string {
	if s.pick(3) == 0 {
		return " " + s.unique("#c") + "\n"
	}
	return "\n"
}

func (s *scribe) flow(depth, column int) string {
	if depth == 0 || s.pick(2) == 0 {
		return []string{"1", "x", "'é, 🙂'", `"a # b"`, "true", "~", "two words"}[s.pick(7)]
	}
	brackets, tall := []string{"[]", "{}"}[s.pick(2)], s.pick(3) == 0
	out := brackets[:1]
	for i := range s.pick(4) {
		if i > 0 {
			out += ", "
		}
		if tall {
			out = strings.TrimSuffix(out, " ") + s.lineEnd() + strings.Repeat(" ", column+2)
		}
		if brackets == "{}" {
			out += s.unique("k") + ": "
		}
		out += s.flow(depth-1, column+2)
	}
	if tall && s.pick(2) == 0 {
		out += s.lineEnd() + strings.Repeat(" ", column+1)
	}
	return out + brackets[1:]
}

func (s *scribe) block(list bool, depth, column int) string {
	var out string
	margin := strings.Repeat(" ", column)
	for i := range 1 + s.pick(3) {
		if i > 0 {
			out += []string{"", "", "\n", margin + s.unique("#c") + "\n"}[s.pick(4)]
		}
		lead := "-"
		if !list {
			lead = s.unique("k") + ":"
		}
		out += margin + lead
		switch shape := s.pick(6); {
		case shape == 0:
			out += s.lineEnd()
		case shape == 1:
			out += " |\n" + margin + "  text\n" + margin + "  # not a comment\n"
		case shape == 2 || depth == 0:
			out += " " + s.flow(2, column) + s.lineEnd()
		case list:
			out += " " + strings.TrimLeft(s.block(shape == 3, depth-1, column+2), " ")
		case shape == 3:
			out += s.lineEnd() + s.block(true, depth-1, column+s.listIndent)
		default:
			out += s.lineEnd() + s.block(false, depth-1, column+s.indent)
		}
	}
	return out
}

func (s *scribe) value(depth int) syntax.Node {
	shape := s.pick(4)
	if depth == 0 || shape < 2 {
		awkward := rapid.StringOf(rapid.RuneFrom([]rune("a1. :#-,[{'\"\\\n\t?*~")))
		return edit.String(rapid.OneOf(awkward, rapid.String()).Draw(s.T, "string"))
	}
	n := []syntax.Node{edit.Map(), edit.List()}[shape-2]
	for range s.pick(3) {
		if n.Kind == syntax.Map {
			n.Items = append(n.Items, edit.String(s.unique("n")))
		}
		n.Items = append(n.Items, s.value(depth-1))
	}
	return n
}

// somewhere picks a value below the root, and gives the span of its whole entry.
func (s *scribe) somewhere(n *syntax.Node) (path edit.Path, entry source.Span) {
	for len(path) == 0 || n.Len() > 0 && s.pick(3) > 0 {
		i := s.pick(n.Len())
		if n.Kind == syntax.Seq {
			if entry = n.Items[i].Span; n.Style == syntax.Block {
				entry.Start = strings.LastIndex(entry.File.Text[:entry.Start], "-")
			}
			n, path = &n.Items[i], append(path, strconv.Itoa(i))
		} else {
			entry, path = n.Items[2*i].Span, append(path, n.Items[2*i].Text)
			n = &n.Items[2*i+1]
			entry.End = n.Span.End
		}
	}
	return path, entry
}

var (
	comment = regexp.MustCompile(`#c\d+_`)
	within  = regexp.MustCompile(`^(\s*\n +#.*)+`) // indented comments, which may belong to the entry above
)

// Any edit of a file without anchors succeeds, has just its effect, and keeps the line ends and the comments
// beyond the lines that it concerns.
func TestRandomEdits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := &scribe{T: t}
		s.indent, s.listIndent = 1+s.pick(4), 2*s.pick(2)
		lineEnd := []string{"\n", "\r\n"}[s.pick(2)]
		text := strings.ReplaceAll("# top\n"+s.block(false, 3, 0), "\n", lineEnd)
		for range 3 {
			file, root := parse(t, text)
			path, concerned := s.somewhere(root)
			want := s.change(root, path, &concerned)
			edits, err := edit.Rewrite(file, root, want)
			if err != nil {
				t.Fatalf("%v\nwanted %s of:\n%s", err, edit.Inline(&want), text)
			}
			after := source.Apply(text, edits)
			if _, got := parse(t, after); !edit.Equal(got, &want) {
				t.Fatalf("wanted %s, got:\n%s", edit.Inline(&want), after)
			}
			if strings.ContainsAny(strings.ReplaceAll(after, lineEnd, ""), "\r\n") {
				t.Fatalf("mixed line ends in %q", after)
			}
			beyond := text
			if concerned.File != nil {
				below := text[file.Line(concerned.End).End:]
				beyond = text[:file.Line(concerned.Start).Start] + within.ReplaceAllString(below, "")
			}
			for _, c := range comment.FindAllString(beyond, -1) {
				if !strings.Contains(after, c) {
					t.Fatalf("%s is lost from:\n%s\nin:\n%s", c, text, after)
				}
			}
			text = after
		}
	})
}

// change adds to, removes or replaces the value at a path. Adding concerns no line that is there.
func (s *scribe) change(root *syntax.Node, path edit.Path, concerned *source.Span) syntax.Node {
	at := edit.At(root, path)
	switch action := s.pick(3); {
	case action == 0 && at.Len() > 0 && at.Kind == syntax.Map:
		*concerned = source.Span{}
		return edit.With(*root, path, edit.Map(slices.Insert(slices.Clone(at.Items), 2*s.pick(at.Len()+1), edit.String(s.unique("n")), s.value(2))...))
	case action == 0 && at.Len() > 0:
		*concerned = source.Span{}
		return edit.With(*root, path, edit.List(append(at.Items[:at.Len():at.Len()], s.value(2))...))
	case action == 1 && s.removable(edit.At(root, path[:len(path)-1])):
		return edit.Without(*root, path)
	default:
		return edit.With(*root, path, s.value(2))
	}
}

// removable leaves out a parent that would go too, and a list with equal items, of which any may be the one to go.
func (*scribe) removable(parent *syntax.Node) bool {
	for i := 1; parent.Kind == syntax.Seq && i < parent.Len(); i++ {
		if edit.Equal(&parent.Items[i-1], &parent.Items[i]) {
			return false
		}
	}
	return parent.Len() > 1
}
