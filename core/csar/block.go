package csar

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/klauspost/compress/flate"
)

const (
	compression = 2
	// sector is the step in which content is sorted into what is worth compressing
	// and what is not. Tarballs and disks align their files to it.
	sector = 512
	// minNoise is the shortest run worth storing, for the compressor starts afresh after one.
	minNoise = 8 * sector
	// maxStored keeps a stored block (RFC 1951 §3.2.4) within its 16-bit length.
	maxStored = 127 * sector
	// window is how far back a repeat may lie.
	window = 32 << 10
)

// block is a part of a stream that is compressed by itself.
type block struct {
	plain          bytes.Buffer
	packed         []byte
	repeats, codes method
	gaps           map[int][]byte // short runs of zeros, compressed, by their length
	done           chan struct{}  // nil unless it is being compressed, or waits to be written
}

// compress stores what is compressed or encrypted already, as much of a
// machine's image is, and gives only the rest to the compressor.
func (b *block) compress() {
	defer close(b.done)
	rest := b.plain.Bytes()
	b.packed = b.packed[:0]
	start, end := findNoise(rest)
	if start < end && isRepeated(rest[start:]) {
		start = end
	}
	for ; start < end; start, end = findNoise(rest) {
		b.deflate(rest[:start])
		b.store(rest[start:end])
		rest = rest[end:]
	}
	b.deflate(rest)
}

// findNoise returns the first run of sectors that is worth storing, or an empty one.
func findNoise(data []byte) (start, end int) {
	for at := minNoise - sector; at < len(data); at += minNoise {
		if !isNoise(data[at:]) {
			continue
		}
		for start = at; start > 0 && isNoise(data[start-sector:]); {
			start -= sector
		}
		for end = at + sector; isNoise(data[end:]); {
			end += sector
		}
		if end-start >= minNoise {
			return start, end
		}
	}
	return 0, 0
}

// isNoise reports whether the first sector looks random. Of 73 random bytes, 64
// differ, give or take 3; of Base64 only 44, of text and code fewer, and of a gradient all.
func isNoise(data []byte) bool {
	if len(data) < sector {
		return false
	}
	var seen [256]uint8
	var values uint8
	for i := 3; i < sector; i += 7 { // a step that no table of numbers shares
		values += 1 - seen[data[i]]
		seen[data[i]] = 1
	}
	return values >= 53 && values <= 71
}

// isRepeated reports whether noise comes again soon, as in a pattern, which compresses well.
func isRepeated(noise []byte) bool {
	return bytes.Contains(noise[sector/2+1:min(len(noise), window)], noise[sector/2:][:16])
}

func (b *block) store(plain []byte) {
	for part := range slices.Chunk(plain, maxStored) {
		b.packed = binary.LittleEndian.AppendUint16(append(b.packed, 0), uint16(len(part)))
		b.packed = append(binary.LittleEndian.AppendUint16(b.packed, ^uint16(len(part))), part...)
	}
}

// deflate compresses each length of gap only once, as starting the compressor costs more than a gap does.
func (b *block) deflate(plain []byte) {
	switch n := len(plain); {
	case n == 0:
	case n > window || n%sector != 0 || bytes.Count(plain, []byte{0}) < n:
		b.packed = append(b.packed, b.smallest(plain)...)
	default:
		if b.gaps == nil {
			b.gaps = map[int][]byte{}
		}
		if b.gaps[n] == nil {
			b.gaps[n] = bytes.Clone(b.smallest(plain))
		}
		b.packed = append(b.packed, b.gaps[n]...)
	}
}

// smallest looks for repeats. The quick levels store as it is what has few,
// such as Base64, so that gets a second try with Huffman codes alone.
func (b *block) smallest(plain []byte) []byte {
	best := b.repeats.deflate(plain, compression)
	if len(best) > len(plain)/4*3 {
		if other := b.codes.deflate(plain, flate.HuffmanOnly); len(other) < len(best) {
			return other
		}
	}
	return best
}

// method is a compressor with its output, both of which are used again.
type method struct {
	writer *flate.Writer
	out    bytes.Buffer
}

// deflate ends on a whole byte and not as the last block, so that the results can be strung together.
// It cannot fail: the levels are valid, and so is a write to memory.
func (m *method) deflate(plain []byte, level int) []byte {
	if m.writer == nil {
		m.writer, _ = flate.NewWriter(nil, level)
	}
	m.out.Reset()
	m.writer.Reset(&m.out)
	_, _ = m.writer.Write(plain)
	_ = m.writer.Flush()
	return m.out.Bytes()
}
