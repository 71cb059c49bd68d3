package source

import (
	"sort"
	"unicode/utf16"
)

// FromUTF16 is the inverse of UTF16. An offset inside a character gives its start, and one past the text its end.
func (f *File) FromUTF16(units int) int {
	f.once.Do(f.index)
	line := f.lines[max(sort.Search(len(f.lines), func(i int) bool { return f.lines[i].units > units })-1, 0)]
	return line.bytes + prefixOfUnits(f.Text[line.bytes:], units-line.units)
}

// UTF16Position gives the line and the UTF-16 column of a byte offset, both from 0, as language servers count.
func (f *File) UTF16Position(offset int) (line, column int) {
	line = f.lineAt(offset)
	return line, unitCount(f.Text[f.lines[line].bytes:offset])
}

// FromUTF16Position is the inverse of UTF16Position. A column past the end of its line gives that end.
func (f *File) FromUTF16Position(line, column int) int {
	if f.once.Do(f.index); line >= len(f.lines) {
		return len(f.Text)
	}
	text := f.Line(f.lines[max(line, 0)].bytes)
	return text.Start + prefixOfUnits(text.Text(), column)
}

func prefixOfUnits(text string, units int) int {
	for i, r := range text {
		if units -= utf16.RuneLen(r); units < 0 {
			return i
		}
	}
	return len(text)
}
