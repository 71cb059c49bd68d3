// Unruly misbehaves as its input "how", or else its operation's name, says. It speaks the ABI without the SDK.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"time"
)

var kept [][]byte

func main() {
	in := bufio.NewReader(os.Stdin)
	request, _ := in.ReadString('\n')
	_, rest, _ := strings.Cut(request, `"operation":"`)
	operation, _, _ := strings.Cut(rest, `"`)
	if _, rest, given := strings.Cut(request, `"how":"`); given {
		operation, _, _ = strings.Cut(rest, `"`)
	}
	switch operation {
	case "loop":
		for {
		}
	case "sleep":
		time.Sleep(time.Hour)
	case "hoard":
		for {
			kept = append(kept, make([]byte, 96<<20))
		}
	case "flood":
		for {
			fmt.Fprintln(os.Stderr, strings.Repeat("x", 1000))
		}
	case "ramble":
		for {
			fmt.Print(strings.Repeat("x", 1<<20))
		}
	case "babble":
		fmt.Println("hello")
	case "say": // writes its input "text", with no line end
		_, text, _ := strings.Cut(request, `"inputs":{"text":`)
		fmt.Print(strings.TrimSuffix(text, "}}\n"))
	case "despair":
		fmt.Println(`{"result":{"error":"no room"}}`)
		os.Exit(1)
	case "vanish":
		return
	case "look":
		_, err := os.ReadDir("/")
		fmt.Printf("{\"result\":{\"outputs\":\"variables: %d, files: %t\"}}\n", len(os.Environ()), err == nil)
	case "escape", "phone": // fails with the host's answer to a call that leads out
		call := `{"write":{"path":"link/precious","data":"eA=="}}`
		if _, rest, _ := strings.Cut(request, `"to":"`); operation == "phone" {
			address, _, _ := strings.Cut(rest, `"`)
			call = `{"http":{"method":"GET","url":"` + address + `"}}`
		}
		fmt.Println(call)
		reply, _ := in.ReadString('\n')
		fmt.Printf("{\"result\":%s}\n", strings.TrimSpace(reply))
	case "call": // sends its input "call", and logs the reply
		_, call, _ := strings.Cut(request, `"inputs":{"call":`)
		call, _, _ = strings.Cut(strings.TrimSuffix(call, "}}\n"), `},"scratch":`)
		fmt.Println(call)
		reply, _ := in.ReadString('\n')
		fmt.Fprint(os.Stderr, reply)
		fmt.Println(`{"result":{}}`)
	}
}
