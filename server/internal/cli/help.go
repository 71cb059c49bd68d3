package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

// addGroup adds commands that the help lists under one title.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, command := range commands {
		command.GroupID = title
	}
	root.AddCommand(commands...)
}

// addHelp adds cobra's own commands, help and completion, with examples like the others'.
func addHelp(root *cobra.Command) {
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages ", ".FlagUsagesWrapped 110 "))
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()

	help, _, _ := root.Find([]string{"help"}) // both have just been added
	help.Short, help.Long, help.Example = "Show a command's flags and examples", "", "  libretto help csar pack"
	help.PreRunE = func(_ *cobra.Command, args []string) error {
		if _, rest, err := root.Find(args); err != nil || len(rest) > 0 {
			return usagef("there is no command %q", strings.Join(args, " "))
		}
		return nil
	}

	completion, _, _ := root.Find([]string{"completion"})
	completion.Short = "Print the script that lets a shell complete commands, flags and names"
	completion.Long, completion.Args = "", nil
	completion.Example = "  source <(libretto completion bash)"
	for _, shell := range completion.Commands() {
		shell.Example = "  libretto completion " + shell.Name() + " > libretto." + shell.Name()
	}
}
