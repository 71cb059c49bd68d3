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
		Short: "Pack, list, print, unpack and verify CSARs",
		Long: `Work with Cloud Service Archives.

An archive is read by its content, whatever its name: a tar, a gzipped tar or a zip, of
CSAR 1.0, 1.1 or 2.0. Its SOURCE is a file, a URL, or - for standard input.`,
		Example: `  libretto csar pack shop -o shop.tar.gz
  libretto csar list shop.tar.gz`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return usagef("csar needs one of pack, list, cat, unpack and verify")
		},
	}
	command.AddCommand(a.packCommand(), a.listCommand(), a.catCommand(), a.unpackCommand(), a.verifyCommand())
	return command
}

func (a *app) packCommand() *cobra.Command {
	var output, version string
	command := &cobra.Command{
		Use:   "pack DIR -o FILE",
		Short: "Pack a directory as a CSAR",
		Long: `Pack a directory as a CSAR, with a SHA-256 digest of every file in its TOSCA.meta.

The name of FILE gives the format: .tar.gz, .tgz, .csar.gz or .csar2.gz; .tar or .csar2; .zip
or .csar. With -o - a gzipped tar goes to standard output. The same files always give the
same bytes. .git, .env and the likes of .env.local are left out.
The definitions are not checked; "libretto validate" does that.`,
		Example: `  libretto csar pack shop -o shop.tar.gz
  libretto csar pack vnf -o vnf.csar --csar-version 1.1`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return a.pack(command.Context(), args[0], output, version)
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "", "write the archive to `FILE`")
	command.Flags().StringVar(&version, "csar-version", "2.0", "write CSAR `VERSION` 2.0, or 1.1 for tools that know only TOSCA 1.x")
	_ = command.MarkFlagRequired("output") // fails only for an unknown flag
	return command
}

func (a *app) pack(ctx context.Context, dir, output, version string) error {
	format, isKnown := csar.FormatOf(output)
	switch {
	case version != "2.0" && version != "1.1":
		return usagef("--csar-version must be 2.0 or 1.1")
	case output == archives.Stdin:
		format = csar.TarGzip
	case !isKnown:
		return usagef("the name %q gives no format; end it in .tar.gz, .tar or .zip", output)
	}
	leftOut, err := archives.Pack(ctx, dir, archives.PackOptions{Format: format, Legacy: version == "1.1", Output: output, Stdout: a.stdout})
	if err != nil {
		return err
	}
	for _, name := range leftOut {
		fmt.Fprintf(a.stderr, "Left out %s\n", name)
	}
	return nil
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

func (a *app) verifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "verify SOURCE",
		Short: "Check that a CSAR is whole and unchanged",
		Long: `Read all of a CSAR, or of an unpacked one, and compare its files with the SHA-256 digests
in its TOSCA.meta. Each file that differs, is missing or has been added is named.`,
		Example:     "  libretto csar verify shop.tar.gz",
		Annotations: onlyReads(),
		Args:        cobra.ExactArgs(1),
	}
	asJSON := command.Flags().Bool("json", false, jsonHelp)
	return a.readsArchive(command, func(ctx context.Context, in *archives.Input, _ []string) error {
		result, err := in.Verify(ctx)
		switch {
		case err != nil:
		case *asJSON:
			err = a.printJSON(result)
		case result.Verified == result.Files:
			_, err = fmt.Fprintf(a.stdout, "Verified %s.\n", count(result.Files, "file"))
		default:
			_, err = fmt.Fprintf(a.stdout, "Verified %d of %s. The rest can be read, but TOSCA.meta has no SHA-256 digest for them.\n",
				result.Verified, count(result.Files, "file"))
		}
		return err
	})
}
