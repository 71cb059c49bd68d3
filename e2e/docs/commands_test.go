package docs

import (
	"fmt"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"mvdan.cc/sh/v3/syntax"

	"libretto/e2e/harness"
)

func TestCommandsAreReal(t *testing.T) {
	eachPage(t, func(t *testing.T, p *page) {
		for _, b := range p.blocks {
			for _, c := range b.commands() {
				if err := checkScript(t, c.text); err != nil {
					t.Errorf("%s:%d: %v", p.name, b.line, err)
				}
			}
		}
		for _, span := range p.spans {
			if words := strings.Fields(span); len(words) > 1 && words[0] == "libretto" {
				if err := checkCall(t, words[1:]); err != nil {
					t.Errorf("%s: %v", p.name, err)
				}
			}
		}
	})
}

func TestEveryCommandHasHelpWithAnExample(t *testing.T) {
	for queue := [][]string{nil}; len(queue) > 0; queue = queue[1:] {
		command := queue[0]
		name := strings.Join(append([]string{"libretto"}, command...), " ")
		help, err := helpOf(t, command)
		_, examples, _ := strings.Cut(help, "\nExamples:\n")
		examples, _, _ = strings.Cut(examples, "\n\n")
		if err != nil || !strings.Contains(examples, name) {
			t.Errorf("%s --help has no example: %v", name, err)
		}
		if err := checkScript(t, examples); err != nil {
			t.Errorf("%s --help: %v", name, err)
		}
		for _, sub := range subcommands(help) {
			queue = append(queue, append(slices.Clip(command), sub))
		}
	}
}

// checkScript parses shell commands, and checks those that call libretto.
func checkScript(t *testing.T, script string) error {
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return err
	}
	for node := range syntax.Preorder(file) {
		call, ok := node.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 || path.Base(call.Args[0].Lit()) != "libretto" {
			continue
		}
		var args []string
		for _, word := range call.Args[1:] {
			args = append(args, script[word.Pos().Offset():word.End().Offset()])
		}
		if err := checkCall(t, args); err != nil {
			return err
		}
	}
	return nil
}

var commandWord = regexp.MustCompile(`^[a-z]+$`)

// checkCall looks up a command and its flags in the help. A word in capitals stands for any.
func checkCall(t *testing.T, args []string) error {
	var command []string
	help, err := helpOf(t, nil)
	for _, arg := range args {
		if err != nil || !commandWord.MatchString(arg) || len(subcommands(help)) == 0 {
			break
		}
		if !slices.Contains(subcommands(help), arg) {
			return fmt.Errorf("libretto %s: there is no command %q", strings.Join(args, " "), arg)
		}
		command = append(command, arg)
		help, err = helpOf(t, command)
	}
	for _, arg := range args {
		flag, _, _ := strings.Cut(strings.Trim(arg, "[]"), "=")
		isListed := regexp.MustCompile(`(?m)^ +(-\w, )?` + regexp.QuoteMeta(flag) + `[ ,]`).MatchString
		if strings.HasPrefix(flag, "-") && strings.Trim(flag, "-") != "" && !isListed(help) {
			return fmt.Errorf("libretto %s: there is no flag %s", strings.Join(args, " "), flag)
		}
	}
	return err
}

// helps holds the help of each command that was asked for, as the pages name the same ones many times.
var helps sync.Map

func helpOf(t *testing.T, command []string) (string, error) {
	name := strings.Join(command, " ")
	if help, known := helps.Load(name); known {
		return help.(string), nil
	}
	out, err := exec.CommandContext(t.Context(), harness.Binary(t), append(slices.Clip(command), "--help")...).Output()
	if err == nil {
		helps.Store(name, string(out))
	}
	return string(out), err
}

var listedCommand = regexp.MustCompile(`(?m)^  ([a-z]+) +[A-Z][a-z]`)

// subcommands returns the names that a command's help lists.
func subcommands(help string) []string {
	_, list, _ := strings.Cut(help, "\nExamples:\n")
	var names []string
	for _, match := range listedCommand.FindAllStringSubmatch(list, -1) {
		names = append(names, match[1])
	}
	return names
}
