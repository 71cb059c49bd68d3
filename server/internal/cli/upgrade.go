package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"libretto/core/csar"
	"libretto/core/load"
	"libretto/core/upgrade"
	"libretto/server/internal/archives"
	"libretto/server/internal/sources"
)

func (a *app) upgradeCommand() *cobra.Command {
	var flags sourceFlags
	var out string
	command := &cobra.Command{
		Use:   "upgrade SOURCE -o DIR",
		Short: "Rewrite a TOSCA 1.x design as TOSCA 2.0",
		Long: `Write a copy of a design in which every TOSCA 1.x file is TOSCA 2.0, with its comments and
layout. Both designs are then resolved and compared. What could not be carried over is
reported on the new files, and the exit status is 1. SOURCE itself is not changed.

` + sourceHelp,
		Example: "  libretto upgrade service.yaml -o upgraded",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return a.upgrade(command.Context(), args[0], out, flags)
		},
	}
	flags.register(command)
	command.Flags().StringVarP(&out, "output", "o", "", "write to `DIR`, which must not exist yet")
	_ = command.MarkFlagRequired("output") // fails only for an unknown flag
	return command
}

func (a *app) upgrade(ctx context.Context, name, out string, flags sourceFlags) error {
	options := a.sourceOptions(flags)
	options.Artifacts = true
	src, err := sources.Open(ctx, name, options)
	if err != nil {
		return err
	}
	defer src.Close()
	result := upgrade.Upgrade(src, load.Options{Entry: src.Entry, Others: src.Others})
	if len(result.Files) == 0 {
		if err := a.printDiagnostics(src, result.Diagnostics); err != nil || result.Diagnostics.HasErrors() {
			return cmp.Or(err, errors.New("nothing was written: mend the errors first"))
		}
		return fmt.Errorf("nothing was written: %s and its imports are TOSCA 2.0 already", name)
	}
	copied, err := newUpgradedCopy(src, result, out)
	if err == nil {
		err = copied.write()
	}
	if err != nil {
		return err
	}
	if err := renamed(result.Diagnostics, copied.pathOf).WriteText(a.stderr); err != nil {
		return err
	}
	outcome := "Its outline is the same; it was not resolved, as the original does not resolve with sample inputs."
	if result.Diagnostics.HasErrors() {
		outcome = "What is reported above could not be carried over."
	} else if result.Compared {
		outcome = "It resolves to the same graph."
	}
	_, err = fmt.Fprintf(a.stdout, "Wrote %s. %s\n", copied.pathOf(src.Entry), outcome)
	return cmp.Or(err, verdict(result.Diagnostics))
}

// An upgradedCopy is a design with all its files, to be written to a new directory.
type upgradedCopy struct {
	src    *sources.Source
	texts  map[string]string
	files  map[string]csar.File // those that are copied as they are
	dir    string
	inside string // where the source's root lies in dir, since a lone file may import from above it
}

func newUpgradedCopy(src *sources.Source, result upgrade.Result, dir string) (*upgradedCopy, error) {
	c := &upgradedCopy{src: src, texts: result.Files, files: map[string]csar.File{}, dir: dir}
	own, err := src.Files()
	if err != nil {
		return nil, err
	}
	levels := 0
	for _, location := range slices.Concat(own, result.Needs) {
		files, err := src.List(location)
		if err != nil {
			return nil, err
		}
		for _, f := range files {
			c.files[f.Path], levels = f, max(levels, strings.Count(f.Path, "../"))
		}
	}
	root, err := filepath.Abs(src.Display("."))
	for ; levels > 0; levels, root = levels-1, filepath.Dir(root) {
		c.inside = path.Join(filepath.Base(root), c.inside)
	}
	return c, err
}

func (c *upgradedCopy) pathOf(location string) string {
	return filepath.Join(c.dir, c.inside, location)
}

// write leaves nothing behind if it fails.
func (c *upgradedCopy) write() (err error) {
	meta, err := csar.ReadMeta(c.src.Read)
	if err != nil {
		return err
	}
	meta.Version, meta.CreatedBy, meta.Entry = "2.0", cmp.Or(meta.CreatedBy, "Libretto"), path.Join(c.inside, c.src.Entry)
	meta.Digests, meta.Complete = nil, false
	if err := os.Mkdir(c.dir, 0o777); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already; name a new directory", c.dir)
	} else if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, os.RemoveAll(c.dir))
		}
	}()
	for location := range c.texts {
		c.files[location] = csar.File{Path: location}
	}
	for _, f := range c.files {
		if err := c.writeFile(f); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(c.dir, csar.MetaPath), meta.Bytes(), 0o666)
}

func (c *upgradedCopy) writeFile(f csar.File) (err error) {
	text, changed := c.texts[f.Path]
	content := io.NopCloser(strings.NewReader(text))
	if !changed {
		if content, err = c.src.Open(f.Path); err != nil {
			return err
		}
	}
	defer content.Close()
	if err := os.MkdirAll(filepath.Dir(c.pathOf(f.Path)), 0o777); err != nil {
		return err
	}
	return archives.WriteNew(c.pathOf(f.Path), f.Mode(), content)
}
