package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"libretto/core/diag"
)

// usageError is a mistake in a command's arguments that only the command can see.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// form gives a command with its arguments, such as "libretto validate SOURCE".
func form(command *cobra.Command) string { return strings.TrimSuffix(command.UseLine(), " [flags]") }

// nameOf gives a command without the program's name, such as "csar pack".
func nameOf(command *cobra.Command) string {
	return strings.TrimPrefix(command.CommandPath(), command.Root().Name()+" ")
}

// eachCommand visits all that lie below a command.
func eachCommand(parent *cobra.Command, visit func(*cobra.Command)) {
	for _, command := range parent.Commands() {
		visit(command)
		eachCommand(command, visit)
	}
}

// didYouMean gives the end of a message that suggests a near name, if there is one.
func didYouMean(name string, names []string) string {
	if near := diag.Nearest(name, slices.Values(names)); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}

// explainArguments has a command say what it takes, where cobra would count arguments or print its help.
func explainArguments(command *cobra.Command) {
	if command.HasSubCommands() {
		command.RunE = needSubcommand
		return
	}
	check := command.Args
	command.Args = func(command *cobra.Command, args []string) error {
		if check != nil && check(command, args) != nil {
			return fmt.Errorf("the form is %q, but it got %s", form(command), count(len(args), "argument"))
		}
		return nil
	}
}

func needSubcommand(command *cobra.Command, args []string) error {
	var names []string
	for _, sub := range command.Commands() {
		names = append(names, sub.Name())
	}
	if len(args) == 0 {
		return usagef("%s needs one of %s", command.Name(), diag.Join(names, "and"))
	}
	return usagef("%s has no command %q%s", command.Name(), args[0], didYouMean(args[0], names))
}

// explainFlagError rewords the mistakes that pflag finds.
func explainFlagError(command *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		if _, isNumber := errors.AsType[*strconv.NumError](err); isNumber && invalid.GetFlag().Value.Type() != "bool" {
			return fmt.Errorf("--%s needs a whole number within its range, not %q", invalid.GetFlag().Name, invalid.GetValue())
		}
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	typed := "--" + unknown.GetSpecifiedName()
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		typed, _, _ = strings.Cut("-"+letters, "=") // the value may be a secret
	}
	var names []string
	command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	return fmt.Errorf("%s has no flag %s%s", nameOf(command), typed, didYouMean(typed, names))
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
