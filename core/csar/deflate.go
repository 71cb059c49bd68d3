package csar

import (
	"encoding/binary"
	"hash/crc32"
	"io"
	"runtime"
	"sync"
)

const (
	// The block size decides the bytes; the number of blocks in flight decides
	// only the speed and the memory.
	blockSize = 512 << 10
	maxBlocks = 8

	// gzipHeader names no file, no time and no system (RFC 1952).
	gzipHeader = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
	// lastBlock is an empty block that ends a stream (RFC 1951).
	lastBlock = "\x03\x00"
)

// deflater compresses blocks side by side into one stream. Unlike the parallel
// writers of libraries, it can choose the method block by block.
// After Close it is ready for another stream.
type deflater struct {
	out    io.Writer
	blocks []block // a ring
	next   int
	err    error
}

// idle spares a server the garbage of one download after another.
var idle = sync.Pool{New: func() any { return &deflater{blocks: make([]block, min(runtime.GOMAXPROCS(0)+2, maxBlocks))} }}

// withDeflater lends a deflater. One whose work failed may still be busy, and is not used again.
func withDeflater(out io.Writer, work func(*deflater) error) error {
	z := idle.Get().(*deflater)
	z.out = out
	err := work(z)
	if err == nil {
		z.out = nil
		idle.Put(z)
	}
	return err
}

// writeGzip makes one gzip member of what write gives.
func (z *deflater) writeGzip(write func(io.Writer) error) error {
	if _, err := io.WriteString(z.out, gzipHeader); err != nil {
		return err
	}
	sum, size := crc32.NewIEEE(), counter(0)
	if err := write(io.MultiWriter(z, sum, &size)); err != nil {
		return err
	}
	if err := z.Close(); err != nil {
		return err
	}
	_, err := z.out.Write(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, sum.Sum32()), uint32(size)))
	return err
}

func (z *deflater) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0 && z.err == nil; {
		plain := &z.blocks[z.next].plain
		n := min(len(rest), blockSize-plain.Len())
		plain.Write(rest[:n])
		if rest = rest[n:]; plain.Len() == blockSize {
			z.advance()
		}
	}
	if z.err != nil {
		return 0, z.err
	}
	return len(p), nil
}

// advance starts on the current block, and makes room by writing the oldest.
func (z *deflater) advance() {
	if b := &z.blocks[z.next]; b.plain.Len() > 0 {
		b.done = make(chan struct{})
		go b.compress()
	}
	z.next = (z.next + 1) % len(z.blocks)
	if b := &z.blocks[z.next]; b.done != nil {
		<-b.done
		if z.err == nil {
			_, z.err = z.out.Write(b.packed)
		}
		b.plain.Reset()
		b.done = nil
	}
}

func (z *deflater) Close() error {
	for range z.blocks {
		z.advance()
	}
	if z.err == nil {
		_, z.err = io.WriteString(z.out, lastBlock)
	}
	return z.err
}
