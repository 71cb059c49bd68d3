package sandbox

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/tetratelabs/wazero/api"
)

// A module's tables lie outside its memory, and wazero does not bound them. Without reference
// types there is only one, which cannot grow.
const (
	features = api.CoreFeaturesV2 &^ api.CoreFeatureReferenceTypes
	maxTable = 1 << 20
)

// These are from WebAssembly 2.0, sections 5.4 and 5.5.
const (
	preamble                                    = 8
	tableSection, dataSection, dataCountSection = 4, 11, 12
	constant, endOfExpression                   = 0x41, 0x0b
)

// A cursor reads code that may be broken. Once it has met a fault, it gives only zeros.
type cursor struct {
	rest   []byte
	broken bool
}

func (c *cursor) number() uint64 {
	v, length := binary.Uvarint(c.rest)
	if c.broken = c.broken || length <= 0; c.broken {
		return 0
	}
	c.rest = c.rest[length:]
	return v
}

func (c *cursor) bytes(n uint64) (taken []byte) {
	if c.broken = c.broken || n > uint64(len(c.rest)); !c.broken {
		taken, c.rest = c.rest[:n], c.rest[n:]
	}
	return taken
}

// findSection gives a section's content, which is nil if there is none, and the code around the section.
func findSection(code []byte, wanted uint64) (before, content, after []byte) {
	c := cursor{rest: code}
	for c.bytes(preamble); !c.broken; {
		before = code[:len(code)-len(c.rest)]
		id := c.number()
		if content = c.bytes(c.number()); id == wanted {
			return before, content, c.rest
		}
	}
	return code, nil, nil
}

func checkTable(code []byte) error {
	_, content, _ := findSection(code, tableSection)
	c := cursor{rest: content}
	_, _, _ = c.number(), c.number(), c.number() // the number of tables, the first one's type, and whether it has a maximum
	if c.number() > maxTable {
		return fmt.Errorf("its table has more than %d entries", maxTable)
	}
	return nil
}

// joinData makes one segment of a module's data. Go's linker cuts that into tens of thousands, to leave out
// the zeros, and each instance pays for each. Code that is not of that plain form stays as it is.
func joinData(code []byte) []byte {
	if _, counted, _ := findSection(code, dataCountSection); counted != nil {
		return code // its instructions may name segments
	}
	before, content, after := findSection(code, dataSection)
	c := cursor{rest: content}
	var image []byte // of the memory, from address 0
	for count := c.number(); count > 0; count-- {
		mode, instruction := c.number(), c.number()
		from := c.rest
		address := c.number()
		isPlain := mode == 0 && instruction == constant && !c.broken && from[len(from)-len(c.rest)-1]&0x40 == 0 // which is its sign
		if !isPlain || c.number() != endOfExpression || address > uint64(2*len(content)+pageSize) {
			return code
		}
		data := c.bytes(c.number())
		image = append(image, make([]byte, max(0, int(address)+len(data)-len(image)))...)
		copy(image[address:], data)
	}
	if c.broken || len(c.rest) > 0 || len(image) == 0 {
		return code
	}
	head := binary.AppendUvarint([]byte{1, 0, constant, 0, endOfExpression}, uint64(len(image)))
	return slices.Concat(before, binary.AppendUvarint([]byte{dataSection}, uint64(len(head)+len(image))), head, image, after)
}
