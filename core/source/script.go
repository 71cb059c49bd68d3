package source

import (
	"bufio"
	"bytes"
	"io"
	"path"
	"strings"

	"golang.org/x/text/transform"
)

// Runnable gives a file's content as processes are to see it. A script that was saved on Windows becomes UTF-8
// without a byte order mark, and loses the CR of its line ends, which a shell would read as part of its commands.
// The first line decides, so a CR in a script that is otherwise clean stays. No other file changes.
func Runnable(name string, content io.Reader) io.Reader {
	in := bufio.NewReader(content)
	head, err := in.Peek(in.Size())
	if err != nil && err != io.EOF { // Peek reports it only once
		return failed{err}
	}
	start := Decode(head)
	if extension := strings.ToLower(path.Ext(name)); extension != ".sh" && extension != ".bash" && !strings.HasPrefix(start, "#!") {
		return in
	}
	return transform.NewReader(in, transform.Chain(decoder(), &lineEnds{crAlone: !bytes.Contains(head, []byte("\n")) && strings.Count(start, "\r") > 1}))
}

type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }

// lineEnds turns CRLF into LF, unless the first line ends with LF alone.
type lineEnds struct {
	crAlone        bool // CR ends the lines, with which a shell would take all for one comment, and succeed
	decided, clean bool
}

func (l *lineEnds) Reset() { *l = lineEnds{crAlone: l.crAlone} }

func (l *lineEnds) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for ; read < len(src); read++ {
		switch b, last := src[read], read == len(src)-1; {
		case b == '\r' && !l.clean && last && !atEOF:
			return written, read, transform.ErrShortSrc
		case b == '\r' && !l.clean && !last && src[read+1] == '\n':
			l.decided = true
		case written == len(dst):
			return written, read, transform.ErrShortDst
		default:
			if b == '\n' && !l.decided {
				l.decided, l.clean = true, true
			}
			if dst[written] = b; b == '\r' && l.crAlone {
				dst[written] = '\n'
			}
			written++
		}
	}
	return written, read, nil
}
