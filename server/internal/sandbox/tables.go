package sandbox

import (
	"encoding/binary"
	"fmt"

	"github.com/tetratelabs/wazero/api"
)

// A module's tables lie outside its memory, and wazero does not bound them. Without reference
// types there is only one, which cannot grow.
const (
	features = api.CoreFeaturesV2 &^ api.CoreFeatureReferenceTypes
	maxTable = 1 << 20
)

// checkTable reads the table section (WebAssembly 2.0, section 5.5.7) of code that wazero has found valid.
func checkTable(code []byte) error {
	const preamble, tableSection = 8, 4
	rest := code[preamble:]
	number := func() uint64 {
		v, length := binary.Uvarint(rest)
		rest = rest[length:]
		return v
	}
	for len(rest) > 0 {
		if id, size := number(), number(); id != tableSection {
			rest = rest[size:]
			continue
		} else if count := number(); count == 0 {
			break
		}
		_, _ = number(), number() // its type, and whether it has a maximum
		if number() > maxTable {
			return fmt.Errorf("its table has more than %d entries", maxTable)
		}
		break
	}
	return nil
}
