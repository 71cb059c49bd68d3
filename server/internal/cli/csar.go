package cli

import (
	"bufio"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"libretto/core/csar"
	"libretto/server/internal/archives"
)

func (a *app) csarCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "csar",
		Short: "Pack, sign, list, print, unpack, export and verify CSARs",
		Long: `Work with Cloud Service Archives.

An archive is read by its content, whatever its name: a tar, a gzipped tar or a zip, of
CSAR 1.0, 1.1 or 2.0. Its SOURCE is a file, a URL, a git repository as git+URL#REF:FOLDER,
or - for standard input.`,
		Example: `  libretto csar pack shop -o shop.tar.gz
  libretto csar list shop.tar.gz`,
	}
	command.AddCommand(a.packCommand(), a.signCommand(), a.listCommand(), a.catCommand(), a.unpackCommand(), a.csarExportCommand(), a.verifyCommand())
	return command
}

// readsArchive makes a command open its first argument and pass it to run.
func (a *app) readsArchive(command *cobra.Command, run func(ctx context.Context, in *archives.Input, args []string) error) *cobra.Command {
	var flags sourceFlags
	maxSize := byteSize(csar.DefaultMaxSize)
	flags.register(command)
	_ = command.Flags().MarkHidden("profiles") // taken as by every command with a SOURCE, but nothing is imported
	command.Flags().Var(&maxSize, "max-size", "refuse an archive that expands past `SIZE`")
	command.RunE = func(command *cobra.Command, args []string) error {
		opt := archives.Options{Fetcher: a.sourceOptions(flags).Fetcher, Stdin: a.stdin, MaxSize: int64(maxSize)}
		in, err := archives.Open(command.Context(), args[0], opt)
		if err != nil {
			return err
		}
		defer in.Close()
		return run(command.Context(), in, args[1:])
	}
	return command
}

func (a *app) listCommand() *cobra.Command {
	command := &cobra.Command{
		Use:         "list SOURCE",
		Short:       "List the files of a CSAR, with their sizes",
		Example:     "  libretto csar list https://example.com/shop.tar.gz",
		Annotations: onlyReads(),
		Args:        cobra.ExactArgs(1),
	}
	asJSON := command.Flags().Bool("json", false, jsonHelp)
	return a.readsArchive(command, func(ctx context.Context, in *archives.Input, _ []string) error {
		files, err := in.Files(ctx)
		if err != nil {
			return err
		}
		if *asJSON {
			return a.printJSON(map[string]any{"files": append([]csar.File{}, files...)})
		}
		out := bufio.NewWriter(a.stdout)
		for _, f := range files {
			fmt.Fprintf(out, "%v %12d %s\n", f.Mode(), f.Size, f.Path)
		}
		return out.Flush()
	})
}

func (a *app) catCommand() *cobra.Command {
	return a.readsArchive(&cobra.Command{
		Use:         "cat SOURCE PATH",
		Short:       "Print one file of a CSAR, reading no further than it",
		Example:     "  libretto csar cat shop.tar.gz TOSCA.meta",
		Annotations: onlyReads(),
		Args:        cobra.ExactArgs(2),
	}, func(ctx context.Context, in *archives.Input, args []string) error {
		return in.Cat(ctx, a.stdout, args[0])
	})
}

func (a *app) unpackCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "unpack SOURCE -o DIR",
		Short: "Unpack a CSAR into a directory",
		Long: `Unpack a CSAR into a directory, checking the digests that it records.

Nothing is overwritten, links become copies, and an archive that is refused leaves nothing behind.`,
		Example: "  libretto csar unpack shop.tar.gz -o shop",
		Args:    cobra.ExactArgs(1),
	}
	output := command.Flags().StringP("output", "o", "", "write the files into `DIR`")
	_ = command.MarkFlagRequired("output") // fails only for an unknown flag
	return a.readsArchive(command, func(ctx context.Context, in *archives.Input, _ []string) error { return in.Unpack(ctx, *output) })
}

func (a *app) csarExportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "export SOURCE -o DIR",
		Short: "Bring a git work tree up to date with a CSAR",
		Long: `Make a directory hold the files of a CSAR, touching only those that differ, so that
"git diff" shows what was edited and nothing else.

Files that git tracks and the CSAR lacks are removed; others stay. TOSCA.meta is written only
if the directory needs another. If content that git does not have would be lost, nothing is done.`,
		Example: "  libretto csar export ~/Downloads/shop.tar.gz -o ~/src/shop",
		Args:    cobra.ExactArgs(1),
	}
	output := command.Flags().StringP("output", "o", "", "write the files into `DIR`")
	force := command.Flags().Bool("force", false, "overwrite and remove files even if git does not have their content")
	asJSON := command.Flags().Bool("json", false, jsonHelp)
	_ = command.MarkFlagRequired("output") // fails only for an unknown flag
	return a.readsArchive(command, func(ctx context.Context, in *archives.Input, _ []string) error {
		changes, err := in.Export(ctx, *output, *force)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return a.printJSON(map[string]any{"changes": append([]archives.Change{}, changes...)})
		case len(changes) == 0:
			fmt.Fprintln(a.stdout, "Nothing differs.")
		}
		for _, change := range changes {
			fmt.Fprintf(a.stdout, "%-7s %s\n", change.Action, change.Path)
		}
		return nil
	})
}
