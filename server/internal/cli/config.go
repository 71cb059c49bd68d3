package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"gopkg.in/yaml.v3"

	"libretto/core/diag"
)

const configFlag = "config"

// applyConfig gives the flags that the command line has left out their values from the configuration file.
// Its keys are the flags of serve. Other commands take only those that all share, so they find the same store.
func applyConfig(command *cobra.Command) error {
	root := command.Root()
	name := cmp.Or(root.Flag(configFlag).Value.String(), os.Getenv("LIBRETTO_CONFIG"))
	if name == "" {
		return nil
	}
	entries, err := readConfig(name)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	serve, _, _ := root.Find([]string{"serve"})
	unused := map[string]*pflag.Flag{}
	for _, flags := range []*pflag.FlagSet{root.PersistentFlags(), serve.Flags()} {
		flags.VisitAll(func(flag *pflag.Flag) { unused[flag.Name] = flag })
	}
	delete(unused, configFlag)
	delete(unused, "help")
	known := maps.Clone(unused)
	for i := 0; i < len(entries); i += 2 {
		key := entries[i].Value
		switch flag := unused[key]; {
		case known[key] == nil:
			err = fmt.Errorf(`there is no key %q; the keys are the flags of "libretto serve"`, key)
			if near := diag.Nearest(key, maps.Keys(known)); near != "" {
				err = fmt.Errorf("there is no key %q; did you mean %q?", key, near)
			}
		case flag == nil:
			err = fmt.Errorf("%s is given twice", key)
		case command.Flags().Lookup(key) == flag && !isOverridden(command, flag):
			err = setFlag(command.Flags(), flag, entries[i+1], filepath.Dir(name))
		}
		if delete(unused, key); err != nil {
			return fmt.Errorf("%s:%d: %w", name, entries[i].Line, err)
		}
	}
	return nil
}

// readConfig gives keys and values in turn.
func readConfig(name string) ([]*yaml.Node, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	var document, another yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	switch err := decoder.Decode(&document); {
	case errors.Is(err, io.EOF):
		return nil, nil
	case err != nil:
		return nil, err
	case !errors.Is(decoder.Decode(&another), io.EOF):
		return nil, errors.New("it holds more than one document")
	case document.Content[0].Kind != yaml.MappingNode && document.Content[0].Tag != "!!null":
		return nil, errors.New(`it must be a map, with lines such as "listen: 127.0.0.1:8080"`)
	}
	return document.Content[0].Content, nil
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
func setFlag(flags *pflag.FlagSet, flag *pflag.Flag, node *yaml.Node, dir string) error {
	values := []*yaml.Node{cmp.Or(node.Alias, node)}
	if _, isList := flag.Value.(pflag.SliceValue); isList && values[0].Kind == yaml.SequenceNode {
		values = values[0].Content
	}
	placeholder, _ := pflag.UnquoteUsage(flag)
	for _, value := range values {
		if value = cmp.Or(value.Alias, value); value.Kind != yaml.ScalarNode || value.Tag == "!!null" {
			return fmt.Errorf("%s needs a value such as its flag takes", flag.Name)
		}
		text := value.Value
		if isPath := placeholder == "FILE" || placeholder == "DIR" || placeholder == "PLACE" && !strings.Contains(text, "://"); isPath && strings.HasPrefix(text, "~") {
			return fmt.Errorf("%s starts with ~, which only a shell understands", flag.Name)
		} else if isPath && text != "" && !filepath.IsAbs(text) {
			text = filepath.Join(dir, text)
		}
		if err := flags.Set(flag.Name, text); err != nil {
			return err
		}
	}
	return nil
}
