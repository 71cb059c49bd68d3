package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"libretto/core/csar"
	"libretto/server/internal/archives"
	"libretto/server/internal/signing"
	"libretto/server/internal/sources"
)

type packFlags struct {
	source           sourceFlags
	output, version  string
	bundle           bool
	key, certificate string
}

func (a *app) packCommand() *cobra.Command {
	return a.writesArchive(&packFlags{}, &cobra.Command{
		Use:   "pack DIR -o FILE",
		Short: "Pack a directory as a CSAR",
		Long: `Pack a directory as a CSAR, with a SHA-256 digest of every file in its TOSCA.meta.
In place of DIR there may be a git repository, or a CSAR that is to get another format.

The name of FILE gives the format: .tar.gz, .tgz, .csar.gz or .csar2.gz; .tar or .csar2; .zip
or .csar. With -o - a gzipped tar goes to standard output. The same files always give the
same bytes. .git, .env and the likes of .env.local are left out.
The definitions are not checked; "libretto validate" does that.`,
		Example: `  libretto csar pack shop -o shop.tar.gz
  libretto csar pack shop -o shop.tar.gz --bundle --profiles ./profiles
  libretto csar pack vnf -o vnf.csar --csar-version 1.1`,
	})
}

func (a *app) signCommand() *cobra.Command {
	var f packFlags
	command := &cobra.Command{
		Use:   "sign SOURCE -o FILE --key KEY --certificate CERTIFICATE",
		Short: "Pack a directory or a CSAR with a signature",
		Long: `Pack a directory, a git repository or a CSAR as "pack" does, and sign it as ETSI SOL004 says:
with a manifest of every file's digest that ends in a CMS signature.

"libretto csar verify --trust" checks the signature, and an environment can require one.`,
		Example: `  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 730 -subj /CN=Shop -keyout key.pem -out cert.pem
  libretto csar sign shop -o shop.tar.gz --key key.pem --certificate cert.pem`,
	}
	command.Flags().StringVar(&f.key, "key", "", "sign with the ECDSA or RSA key in `FILE` (PEM)")
	command.Flags().StringVar(&f.certificate, "certificate", "", "the key's certificate, then any intermediate ones, in `FILE` (PEM)")
	_ = command.MarkFlagRequired("key") // these fail only for an unknown flag
	_ = command.MarkFlagRequired("certificate")
	return a.writesArchive(&f, command)
}

func (a *app) writesArchive(f *packFlags, command *cobra.Command) *cobra.Command {
	f.source.register(command)
	command.Flags().StringVarP(&f.output, "output", "o", "", "write the archive to `FILE`")
	command.Flags().StringVar(&f.version, "csar-version", "2.0", "write CSAR `VERSION` 2.0, or 1.1 for tools that know only TOSCA 1.x")
	command.Flags().BoolVar(&f.bundle, "bundle", false, "copy remote imports and profiles into the archive, so that it stands alone")
	_ = command.MarkFlagRequired("output") // fails only for an unknown flag
	command.Args = cobra.ExactArgs(1)
	command.RunE = func(command *cobra.Command, args []string) error {
		opt, err := a.packOptions(*f)
		if err == nil && command.Flags().Changed("key") {
			opt.Sign, err = f.signer()
		}
		if err != nil {
			return err
		}
		return a.pack(command.Context(), args[0], *f, opt)
	}
	return command
}

func (a *app) packOptions(f packFlags) (archives.PackOptions, error) {
	format, isKnown := csar.FormatOf(f.output)
	opt := archives.PackOptions{Format: format, Output: f.output, Stdout: a.stdout, Secret: f.key, Meter: a.meter()}
	opt.Legacy = f.version == "1.1"
	switch {
	case f.version != "2.0" && f.version != "1.1":
		return opt, usagef("--csar-version must be 2.0 or 1.1")
	case f.output == archives.Stdin:
		opt.Format = csar.TarGzip
	case !isKnown:
		return opt, usagef("the name %q gives no format; end it in .tar.gz, .tar or .zip", f.output)
	}
	return opt, nil
}

func (f packFlags) signer() (func([]byte) ([]byte, error), error) {
	private, err := os.ReadFile(f.key)
	if err != nil {
		return nil, fmt.Errorf("--key: %w", err)
	}
	certificates, err := os.ReadFile(f.certificate)
	if err != nil {
		return nil, fmt.Errorf("--certificate: %w", err)
	}
	key, err := signing.ParseKey(private, certificates)
	return key.Sign, err
}

func (a *app) pack(ctx context.Context, name string, f packFlags, opt archives.PackOptions) error {
	options := a.sourceOptions(f.source)
	options.Artifacts = true
	src, err := sources.Open(ctx, name, options)
	if err != nil {
		return err
	}
	defer src.Close()
	dir, isDir := src.Dir()
	if !isDir {
		return fmt.Errorf("%s is a single file; pack the directory that holds it", src.Display(src.Entry))
	}
	var bundle sources.Bundle
	if f.bundle {
		if bundle, err = src.Bundle(); err != nil {
			return err
		}
	}
	opt.Extra, opt.Others = bundle.Files, bundle.Substitutions
	packed, err := dir.Pack(ctx, opt)
	if err != nil {
		return err
	}

	for _, name := range packed.LeftOut {
		fmt.Fprintf(a.stderr, "Left out %s\n", name)
	}
	for _, note := range bundle.Notes {
		fmt.Fprintln(a.stderr, note)
	}
	switch manifest := packed.Outdated; {
	case manifest == nil:
	case manifest.Signature == nil:
		fmt.Fprintf(a.stderr, "%s no longer matched the files, so the archive has a new one.\n", manifest.Path)
	default:
		fmt.Fprintf(a.stderr, "%s no longer matched the files, so the archive has a new one and is not signed.\n", manifest.Path)
	}
	return nil
}
