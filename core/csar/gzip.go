package csar

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/flate"
)

const (
	// The level and the block size decide the bytes; the number of blocks in
	// flight decides only the speed and the memory.
	compression    = 2
	gzipBlockSize  = 512 << 10
	gzipBlockCount = 8

	// gzipHeader names no file, no time and no system (RFC 1952).
	gzipHeader = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
	// lastBlock is an empty block that ends a stream (RFC 1951).
	lastBlock = "\x03\x00"
)

// gzipWriter compresses blocks side by side into one gzip member. Unlike the
// parallel writers of libraries, it can choose the method block by block.
type gzipWriter struct {
	out    io.Writer
	blocks [gzipBlockCount]block // a ring
	next   int
	sum    uint32
	size   uint32 // modulo 2³², as gzip has it
	err    error
}

type block struct {
	plain, packed   bytes.Buffer
	matching, codes *flate.Writer
	done            chan struct{} // nil unless it is being compressed, or waits to be written
}

func newGzipWriter(out io.Writer) *gzipWriter {
	_, err := io.WriteString(out, gzipHeader)
	return &gzipWriter{out: out, err: err}
}

func (z *gzipWriter) Write(p []byte) (int, error) {
	z.sum, z.size = crc32.Update(z.sum, crc32.IEEETable, p), z.size+uint32(len(p))
	for rest := p; len(rest) > 0 && z.err == nil; {
		plain := &z.blocks[z.next].plain
		n := min(len(rest), gzipBlockSize-plain.Len())
		plain.Write(rest[:n])
		if rest = rest[n:]; plain.Len() == gzipBlockSize {
			z.advance()
		}
	}
	if z.err != nil {
		return 0, z.err
	}
	return len(p), nil
}

// advance starts on the current block, and makes room by writing the oldest.
func (z *gzipWriter) advance() {
	if b := &z.blocks[z.next]; b.plain.Len() > 0 {
		b.done = make(chan struct{})
		go b.compress()
	}
	z.next = (z.next + 1) % len(z.blocks)
	if b := &z.blocks[z.next]; b.done != nil {
		<-b.done
		if z.err == nil {
			_, z.err = b.packed.WriteTo(z.out)
		}
		b.plain.Reset()
		b.done = nil
	}
}

func (z *gzipWriter) Close() error {
	for range z.blocks {
		z.advance()
	}
	if z.err == nil {
		_, z.err = z.out.Write(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32([]byte(lastBlock), z.sum), z.size))
	}
	return z.err
}

// compress looks for repeats. The quick levels store as it is what has none,
// such as Base64, so that gets a second try with Huffman codes alone.
func (b *block) compress() {
	defer close(b.done)
	b.deflate(&b.matching, compression)
	if first := b.packed.Len(); first > b.plain.Len()/10*9 {
		if b.deflate(&b.codes, flate.HuffmanOnly); b.packed.Len() > first+first/100 {
			b.deflate(&b.matching, compression)
		}
	}
}

// deflate ends on a whole byte and not as the last block, so that the results can be strung together.
// It cannot fail: the levels are valid, and so is a write to memory.
func (b *block) deflate(w **flate.Writer, level int) {
	if *w == nil {
		*w, _ = flate.NewWriter(nil, level)
	}
	b.packed.Reset()
	(*w).Reset(&b.packed)
	_, _ = (*w).Write(b.plain.Bytes())
	_ = (*w).Flush()
}
