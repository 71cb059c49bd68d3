package cli

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// completionPatience is how long a shell is kept waiting for a server or a database.
const completionPatience = 5 * time.Second

// A commandLine is a command as far as it has been typed, with its flags parsed.
type commandLine struct {
	*app
	ctx     context.Context
	command *cobra.Command
	args    []string
}

// A completer lists what may come next. One that fails lists nothing, as it must not write into the user's line.
type completer func(commandLine) []string

func oneOf(words ...string) completer { return func(commandLine) []string { return words } }

// argumentCompleters holds the completers of each command's first arguments.
func argumentCompleters() map[string][]completer {
	deployment := commandLine.deploymentNames
	return map[string][]completer{
		"plan": {deployment}, "apply": {deployment}, "status": {deployment}, "destroy": {deployment}, "drift": {deployment},
		"history":            {deployment},
		"run":                {deployment, commandLine.workflowNames},
		"notify":             {deployment, commandLine.nodeIDs},
		"forget":             {deployment, commandLine.nodeIDs},
		"environment set":    {commandLine.environmentNames},
		"environment remove": {commandLine.environmentNames},
		"inventory remove":   {commandLine.resourceNames},
		"inventory share":    {commandLine.resourceNames, oneOf("none", "team", "all")},
		"plugin remove":      {commandLine.pluginNames},
	}
}

// flagCompleters holds the completers of flags, by name.
func flagCompleters() map[string]completer {
	return map[string]completer{
		"input": commandLine.inputNames, "deployment": commandLine.deploymentNames, "environment": commandLine.environmentNames,
		"confirm": commandLine.nodeIDs, "replace": commandLine.nodeIDs, "only": commandLine.nodeIDs, "reveal": commandLine.outputNames,
		"allow": oneOf("exec"), "audience": oneOf("team", "everyone"), "csar-version": oneOf("2.0", "1.1"),
		"log-format": oneOf("text", "json"), "log-level": oneOf("debug", "info", "warn", "error"),
	}
}

// isPath reports whether a placeholder of the help, such as FILE or [SOURCE], may stand for a file or a folder.
func isPath(placeholder string) bool {
	switch strings.Trim(placeholder, "[]()") {
	case "FILE", "DIR", "PATH", "PLACE", "SOURCE", "TEMPLATE":
		return true
	}
	return false
}

// offerCompletion has the shell complete names where the tables say so, and files where the help does.
func (a *app) offerCompletion(root *cobra.Command) {
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	ofArguments, ofFlags := argumentCompleters(), flagCompleters()
	completeFlags := func(command *cobra.Command) {
		register := func(flag *pflag.Flag) {
			placeholder, _ := pflag.UnquoteUsage(flag)
			// Either fails only for a flag that has its own completion, which then stays.
			if complete := ofFlags[flag.Name]; complete != nil {
				_ = command.RegisterFlagCompletionFunc(flag.Name, a.completing(complete))
			} else if isPath(placeholder) {
				_ = command.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault))
			}
		}
		command.LocalFlags().VisitAll(register)
	}
	completeFlags(root)
	eachCommand(root, func(command *cobra.Command) {
		completeFlags(command)
		if command.ValidArgsFunction == nil {
			command.ValidArgsFunction = a.completingArguments(ofArguments[nameOf(command)])
		}
	})
}

func (a *app) completingArguments(completers []completer) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		switch placeholders := strings.Fields(command.Use)[1:]; {
		case len(args) < len(completers):
			return a.completing(completers[len(args)])(command, args, typed)
		case len(args) < len(placeholders) && isPath(placeholders[len(args)]):
			return nil, cobra.ShellCompDirectiveDefault
		}
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
}

func (a *app) completing(complete completer) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) (words []string, directive cobra.ShellCompDirective) {
		ctx, cancel := context.WithTimeout(command.Context(), completionPatience)
		defer cancel()
		directive = cobra.ShellCompDirectiveNoFileComp
		if applyConfig(command) != nil {
			return nil, directive
		}
		for _, word := range complete(commandLine{a, ctx, command, args}) {
			if strings.HasPrefix(word, typed) && word == printable(word) {
				if words = append(words, word); strings.HasSuffix(word, "=") { // its value follows
					directive |= cobra.ShellCompDirectiveNoSpace
				}
			}
		}
		return words, directive
	}
}
