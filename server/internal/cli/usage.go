package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// form gives a command with its arguments, such as "libretto validate SOURCE".
func form(command *cobra.Command) string { return strings.TrimSuffix(command.UseLine(), " [flags]") }

// explainArguments has every command name the arguments that it takes, where cobra would count them.
func explainArguments(command *cobra.Command) {
	for _, sub := range command.Commands() {
		explainArguments(sub)
	}
	check := command.Args
	if check == nil || command.HasSubCommands() {
		return
	}
	command.Args = func(command *cobra.Command, args []string) error {
		if check(command, args) != nil {
			return fmt.Errorf("the form is %q, but it got %s", form(command), count(len(args), "argument"))
		}
		return nil
	}
}

func checkRequiredFlags(command *cobra.Command) error {
	var missing []string
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Annotations[cobra.BashCompOneRequiredFlag] != nil && !flag.Changed {
			name := "--" + flag.Name
			if flag.Shorthand != "" {
				name = "-" + flag.Shorthand
			}
			missing = append(missing, name)
		}
	})
	if len(missing) > 0 {
		return fmt.Errorf("the form is %q, but it lacks %s", form(command), strings.Join(missing, " and "))
	}
	return nil
}
