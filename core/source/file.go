// Package source holds the text of files and the places in it.
package source

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
)

// A File is a named text. It does not change once made.
type File struct {
	Name string
	Text string // without a byte order mark; line ends are as saved

	once  sync.Once
	lines []lineStart
}

type lineStart struct{ bytes, units int }

// A Position counts lines and code points from 1.
type Position struct{ Line, Column int }

// NewFile decodes data as Decode does.
func NewFile(name string, data []byte) *File { return &File{Name: name, Text: Decode(data)} }

// Position finds the line and column of a byte offset.
func (f *File) Position(offset int) Position {
	line := f.lineAt(offset)
	return Position{line + 1, utf8.RuneCountInString(f.Text[f.lines[line].bytes:offset]) + 1}
}

// UTF16 converts a byte offset to one in UTF-16 code units, which editors count in.
func (f *File) UTF16(offset int) int {
	line := f.lineAt(offset)
	return f.lines[line].units + unitCount(f.Text[f.lines[line].bytes:offset])
}

// Line gives the line around a byte offset, without its line end.
func (f *File) Line(offset int) Span {
	line := f.lineAt(offset)
	start := f.lines[line].bytes
	length := strings.IndexAny(f.Text[start:], "\r\n")
	if length < 0 {
		length = len(f.Text) - start
	}
	return Span{f, start, start + length}
}

func (f *File) lineAt(offset int) int {
	f.once.Do(f.index)
	return sort.Search(len(f.lines), func(i int) bool { return f.lines[i].bytes > offset }) - 1
}

func (f *File) index() {
	f.lines = make([]lineStart, 1, strings.Count(f.Text, "\n")+1)
	units := 0
	for i, r := range f.Text {
		if units++; r > 0xFFFF {
			units++
		} else if r == '\n' || r == '\r' && !strings.HasPrefix(f.Text[i+1:], "\n") {
			f.lines = append(f.lines, lineStart{i + 1, units})
		}
	}
}

func unitCount(text string) int {
	count := 0
	for _, r := range text {
		count += utf16.RuneLen(r)
	}
	return count
}
