package sandbox

import (
	"bufio"
	"bytes"
	"io"
	"path"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Runnable gives a file's content as processes are to see it. A script that was saved on Windows loses its byte
// order mark and the CR of its line ends, which a shell would read as part of its commands. The first line
// decides, so a CR in a script that is otherwise clean stays. No other file changes.
func Runnable(name string, content io.Reader) io.Reader {
	const mark = "\uFEFF"
	in := bufio.NewReader(content)
	start, err := in.Peek(len(mark + "#!"))
	if err != nil && err != io.EOF { // Peek reports it only once
		return failed{err}
	}
	if extension := path.Ext(name); extension != ".sh" && extension != ".bash" && !bytes.HasPrefix(bytes.TrimPrefix(start, []byte(mark)), []byte("#!")) {
		return in
	}
	return transform.NewReader(in, transform.Chain(unicode.BOMOverride(transform.Nop), &lineEnds{}))
}

type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }

// lineEnds turns CRLF into LF, unless the first line ends with LF alone.
type lineEnds struct{ decided, clean bool }

func (l *lineEnds) Reset() { *l = lineEnds{} }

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
			dst[written] = b
			written++
		}
	}
	return written, read, nil
}
