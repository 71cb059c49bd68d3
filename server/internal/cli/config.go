package cli

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"libretto/core/syntax"
	"libretto/core/value"
)

const configFlag = "config"

// applyConfig gives the flags that the command line has left out their values from the configuration file.
// Its keys are the flags of serve. Other commands take only those that all share, so they find the same store,
// and recover takes the public URL.
func applyConfig(command *cobra.Command) error {
	root := command.Root()
	name := cmp.Or(root.Flag(configFlag).Value.String(), os.Getenv("LIBRETTO_CONFIG"))
	if name == "" {
		return nil
	}
	entries, err := readValues(name)
	if err != nil {
		return fmt.Errorf("--%s: %w", configFlag, err)
	}
	serve, _, _ := root.Find([]string{"serve"})
	known := map[string]*pflag.Flag{}
	for _, flags := range []*pflag.FlagSet{root.PersistentFlags(), serve.Flags()} {
		flags.VisitAll(func(flag *pflag.Flag) { known[flag.Name] = flag })
	}
	delete(known, configFlag)
	delete(known, "help")
	for entry, node := range entries.Entries() {
		key := entry.Text
		switch flag, own := known[key], command.Flags().Lookup(key); {
		case flag == nil:
			err = fmt.Errorf(`there is no key %q; the keys are the flags of "libretto serve"`, key)
			if near := didYouMean(key, slices.Collect(maps.Keys(known))); near != "" {
				err = fmt.Errorf("there is no key %q%s", key, near)
			}
		case (own == flag || own != nil && key == "public-url") && !isOverridden(command, own):
			err = setFlag(command.Flags(), own, node, filepath.Dir(name))
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", name, entry.Span.File.Position(entry.Span.Start).Line, err)
		}
	}
	return nil
}

// isOverridden reports whether the command line, or a variable that its help names, has set a flag.
func isOverridden(command *cobra.Command, flag *pflag.Flag) bool {
	if server := command.Flag("server"); flag.Changed || flag.Name == "data" && server != nil && cmp.Or(server.Value.String(), os.Getenv("LIBRETTO_SERVER")) != "" {
		return true
	}
	_, defaults, _ := strings.Cut(flag.Usage, "(default ")
	for word := range strings.FieldsSeq(defaults) {
		if variable, ok := strings.CutPrefix(strings.Trim(word, ",)"), "$"); ok && os.Getenv(variable) != "" {
			return true
		}
	}
	return false
}

// setFlag takes a relative path to start at dir.
func setFlag(flags *pflag.FlagSet, flag *pflag.Flag, node *syntax.Node, dir string) error {
	values := []syntax.Node{*node}
	if _, isList := flag.Value.(pflag.SliceValue); isList && node.Is(syntax.Seq) {
		values = node.Items
	}
	placeholder, _ := pflag.UnquoteUsage(flag)
	for _, given := range values {
		if !given.IsScalar() {
			return fmt.Errorf("%s needs a value such as its flag takes", flag.Name)
		}
		text := given.Text
		if meant, ok := value.MeantBool(text); ok && flag.Value.Type() == "bool" {
			text = meant.Text()
		}
		if isLocal := isPath(placeholder) && !strings.Contains(text, "://"); isLocal && strings.HasPrefix(text, "~") {
			return fmt.Errorf("%s starts with ~, which only a shell understands", flag.Name)
		} else if isLocal && text != "" && !filepath.IsAbs(text) {
			text = filepath.Join(dir, text)
		}
		if err := flags.Set(flag.Name, text); err != nil {
			return err
		}
	}
	return nil
}
