package harness

import (
	"fmt"
	"math/rand/v2"
	"net"
	"sync"
)

// Ports are given out in blocks, which lie below those that the system hands out.
const firstBlock, blockSize, blocks = 12000, 10, 2000

// claims holds a listener on the first port of each block that was given out. That keeps the block from every
// other test, in this process or another, until the process ends.
var claims sync.Map

// FreePorts gives the first of nine ports in a row that are free, and that no other test gets.
func FreePorts() int {
	for {
		if block := firstBlock + blockSize*rand.IntN(blocks); claim(block) {
			return block + 1
		}
	}
}

func claim(block int) bool {
	for port := block; port < block+blockSize; port++ {
		listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
		switch {
		case err != nil:
			return false
		case port == block:
			claims.Store(block, listener)
		case listener.Close() != nil:
			return false
		}
	}
	return true
}
