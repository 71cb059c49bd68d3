package form

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"unicode"

	"libretto/core/diag"
)

// A wordedPattern says in plain words what a regular expression asks for, to those who cannot read one.
type wordedPattern struct {
	tree    *syntax.Regexp
	program *syntax.Prog
}

const wrongForm = "is not in the expected form"

func wordPattern(pattern string) (wordedPattern, bool) {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return wordedPattern{}, false
	}
	program, err := syntax.Compile(tree.Simplify())
	return wordedPattern{tree, program}, err == nil
}

func (p wordedPattern) anchored() bool { return p.program.StartCond()&syntax.EmptyBeginText != 0 }

// rule says which characters a text may have, or gives "" if the pattern allows nearly any.
func (p wordedPattern) rule() string {
	last := p.tree
	for last.Op == syntax.OpConcat || last.Op == syntax.OpCapture {
		last = last.Sub[len(last.Sub)-1]
	}
	var all []*syntax.Inst
	for i := range p.program.Inst {
		if consumes(&p.program.Inst[i]) {
			all = append(all, &p.program.Inst[i])
		}
	}
	if kinds := characterKinds(all, true); p.anchored() && last.Op == syntax.OpEndText && kinds != nil {
		return "may contain only " + diag.Join(kinds, "and")
	}
	return ""
}

// objection says where a text that does not match goes wrong. It quotes nothing of a secret.
func (p wordedPattern) objection(text string, secret bool) string {
	if !p.anchored() {
		return p.lacking()
	}
	threads, previous, position := []uint32{uint32(p.program.Start)}, rune(-1), 0 //nolint:gosec // an index of the program
	for _, r := range text {
		position++
		waiting := p.waiting(threads, syntax.EmptyOpContext(previous, r))
		threads, previous = nil, r
		for _, inst := range waiting {
			if inst.MatchRune(r) {
				threads = append(threads, inst.Out)
			}
		}
		if threads != nil {
			continue
		}
		character, kinds := "that character", characterKinds(waiting, false)
		if !secret {
			character = characterName(r)
		}
		switch {
		case waiting == nil:
			return fmt.Sprintf("is too long: it should end after character %d", position-1)
		case kinds == nil:
			return fmt.Sprintf("cannot have %s at position %d", character, position)
		case position == 1:
			return "must start with " + diag.Join(kinds, "or")
		}
		return fmt.Sprintf("cannot have %s at position %d; there it takes %s", character, position, diag.Join(kinds, "or"))
	}
	if kinds := characterKinds(p.waiting(threads, syntax.EmptyOpContext(previous, 'a')), false); kinds != nil {
		return "is not complete: it must go on with " + diag.Join(kinds, "or")
	}
	return wrongForm
}

// lacking words a pattern that may match anywhere, if it asks for one word or one kind of character.
func (p wordedPattern) lacking() string {
	tree := p.tree
	for tree.Op == syntax.OpPlus || tree.Op == syntax.OpCapture {
		tree = tree.Sub[0]
	}
	switch kinds := characterKinds([]*syntax.Inst{{Op: syntax.InstRune, Rune: tree.Rune}}, false); {
	case tree.Op == syntax.OpLiteral:
		return "must contain “" + string(tree.Rune) + "”"
	case tree.Op == syntax.OpConcat && len(tree.Sub) == 2 && tree.Sub[0].Op == syntax.OpLiteral && tree.Sub[1].Op == syntax.OpEndText:
		return "must end with “" + string(tree.Sub[0].Rune) + "”"
	case tree.Op == syntax.OpCharClass && kinds != nil:
		return "must contain " + diag.Join(kinds, "or")
	}
	return wrongForm
}

// waiting follows threads to the instructions that take the next character.
func (p wordedPattern) waiting(threads []uint32, context syntax.EmptyOp) []*syntax.Inst {
	var found []*syntax.Inst
	seen := map[uint32]bool{}
	for queue := slices.Clone(threads); len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		switch inst := &p.program.Inst[queue[0]]; {
		case consumes(inst):
			found = append(found, inst)
		case inst.Op == syntax.InstAlt || inst.Op == syntax.InstAltMatch:
			queue = append(queue, inst.Out, inst.Arg)
		case inst.Op == syntax.InstCapture || inst.Op == syntax.InstNop || inst.Op == syntax.InstEmptyWidth && inst.Arg&^uint32(context) == 0:
			queue = append(queue, inst.Out)
		}
	}
	return found
}

func consumes(inst *syntax.Inst) bool {
	return syntax.InstRune <= inst.Op && inst.Op <= syntax.InstRuneAnyNotNL
}

// characterKinds names what some instructions take, in the singular or plural. It gives nil if that is too much to list.
func characterKinds(insts []*syntax.Inst, plural bool) []string {
	const most = 10
	takes := func(r rune) bool {
		return slices.ContainsFunc(insts, func(inst *syntax.Inst) bool { return inst.MatchRune(r) })
	}
	if slices.ContainsFunc(insts, func(inst *syntax.Inst) bool { return len(inst.Rune) > 0 && slices.Max(inst.Rune) > unicode.MaxASCII }) {
		return nil
	}
	var kinds []string
	for _, class := range []struct {
		first, last rune
		name        string
	}{{'a', 'z', "lowercase letter"}, {'A', 'Z', "capital letter"}, {'0', '9', "digit"}} {
		for from := class.first; from <= class.last; from++ {
			to := from
			for takes(from) && to < class.last && takes(to+1) {
				to++
			}
			switch {
			case !takes(from):
			case from == class.first && to == class.last:
				kinds = append(kinds, counted(class.name, plural))
			case from == to:
				kinds = append(kinds, characterName(from))
			default:
				kinds = append(kinds, characterName(from)+" to "+characterName(to))
			}
			from = to
		}
	}
	if len(kinds) > 1 && kinds[0] == counted("lowercase letter", plural) && kinds[1] == counted("capital letter", plural) {
		kinds = slices.Replace(kinds, 0, 2, counted("letter", plural))
	}
	for r := ' '; r < unicode.MaxASCII; r++ {
		if r == ' ' && takes(r) {
			kinds = append(kinds, counted("space", plural))
		} else if !unicode.IsLetter(r) && !unicode.IsDigit(r) && takes(r) {
			kinds = append(kinds, characterName(r))
		}
	}
	if len(kinds) > most {
		return nil
	}
	return kinds
}

func counted(noun string, plural bool) string {
	if plural {
		return noun + "s"
	}
	return "a " + noun
}

func characterName(r rune) string {
	switch r {
	case ' ':
		return "a space"
	case '\n':
		return "a line break"
	}
	return "“" + string(r) + "”"
}
