package harness

import (
	"fmt"
	"math/rand/v2"
	"net"
)

// FreePorts gives the first of n ports in a row that are free, below those that the system hands out.
func FreePorts(n int) int {
	first := 6700 + rand.IntN(1200)
	for port := first; port < first+n; port++ {
		if listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port)); err != nil || listener.Close() != nil {
			first = port + 1
		}
	}
	return first
}
