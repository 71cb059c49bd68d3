package docs

import (
	"cmp"
	"fmt"
	"net"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"mvdan.cc/sh/v3/syntax"
)

// A command is a line of shell, with those that continue it and the output that is shown for it.
type command struct{ text, output string }

// commands returns those of a sh or console block.
func (b block) commands() []command {
	if b.language != "sh" && b.language != "console" {
		return nil
	}
	var all []command
	for line := range strings.Lines(b.text) {
		text, hasPrompt := strings.CutPrefix(line, "$ ")
		switch last := len(all) - 1; {
		case last >= 0 && continues(all[last].text):
			all[last].text += line
		case last >= 0 && b.language == "console" && !hasPrompt:
			all[last].output += line
		default:
			all = append(all, command{text: text})
		}
	}
	return all
}

func continues(text string) bool {
	_, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	return strings.HasSuffix(text, "\\\n") || syntax.IsIncomplete(err)
}

func (r *reader) runBlock(b block) error {
	commands := b.commands()
	for i, c := range commands {
		if b.has("background") {
			return r.runServer(c)
		}
		want := 0
		if b.has("fails") && i == len(commands)-1 {
			want = 1
		}
		out, status := r.run(c.text)
		if status != want {
			return fmt.Errorf("%sits status is %d, not %d, after:\n%s", c.text, status, want, out)
		}
		if b.language == "console" && !shows(c.output, out) {
			return fmt.Errorf("%sit printed:\n%s\nbut the page shows:\n%s", c.text, out, c.output)
		}
	}
	return nil
}

// runServer starts a command, and waits until it has printed what the page shows.
func (r *reader) runServer(c command) error {
	r.run(fmt.Sprintf("{ %s} >%q 2>&1 &", c.text, r.path(".server.log")))
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		out, _ := r.run("cat .server.log")
		if shows("…\n"+c.output+"…\n", out) {
			return nil
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("%sit printed:\n%s\nbut the page shows:\n%s", c.text, out, c.output)
		}
	}
}

// blanksAfterEllipsis only line up a table on the page.
var blanksAfterEllipsis = regexp.MustCompile(`… +`)

// shows reports whether what a page shows, with its ellipses, is what was printed. Blanks at the ends do not count.
func shows(shown, printed string) bool {
	pattern := "^"
	for line := range strings.Lines(strings.TrimSpace(shown) + "\n") {
		if line = strings.TrimRight(line, " \n"); strings.TrimSpace(line) == "…" {
			pattern += `(.*\n)*`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(blanksAfterEllipsis.ReplaceAllString(line, "… ")), "…", ".*") + ` *\n`
		}
	}
	return regexp.MustCompile(pattern + "$").MatchString(strings.TrimSpace(printed) + "\n")
}

var (
	loopbackPort = regexp.MustCompile(`127\.0\.0\.1:(\d{4})\b`)
	fourDigits   = regexp.MustCompile(`\b\d{4}\b`)
)

// freePorts returns a function that replaces the ports that the blocks name, so that pages can be tested side by side.
func freePorts(t *testing.T, blocks []block) func(string) string {
	free := map[string]string{}
	for _, b := range blocks {
		for _, match := range loopbackPort.FindAllStringSubmatch(b.text, -1) {
			listener, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				t.Fatal(err)
			}
			defer listener.Close() // only at the end, so that no two are the same
			free[match[1]] = strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
		}
	}
	return func(text string) string {
		return fourDigits.ReplaceAllStringFunc(text, func(number string) string { return cmp.Or(free[number], number) })
	}
}
