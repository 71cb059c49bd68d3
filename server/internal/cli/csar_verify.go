package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"libretto/server/internal/archives"
	"libretto/server/internal/signing"
	"libretto/server/internal/sources"
)

func (a *app) verifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "verify SOURCE",
		Short: "Check that a CSAR is whole and unchanged, and who signed it",
		Long: `Read all of a CSAR, or of an unpacked one, and compare its files with the digests in its
TOSCA.meta and its SOL004 manifest, and with the checksums of its artifacts. Each file that
differs, is missing or has been added is named. A signature must be intact.

With --trust there must be a signature, of every file, by one of those certificates or by one
that they have issued.`,
		Example: `  libretto csar verify shop.tar.gz
  libretto csar verify shop.tar.gz --trust vendors.pem`,
		Annotations: onlyReads(),
		Args:        cobra.ExactArgs(1),
	}
	asJSON := command.Flags().Bool("json", false, jsonHelp)
	trust := command.Flags().StringArray("trust", nil, "require a signer that the certificates in `FILE` vouch for (repeatable)")
	return a.readsArchive(command, func(ctx context.Context, in *archives.Input, _ []string) error {
		trusted, err := readTrusted(*trust)
		if err != nil {
			return err
		}
		result, err := sources.Verify(ctx, in, trusted)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return a.printJSON(result)
		}
		_, err = fmt.Fprint(a.stdout, describeVerification(result))
		return err
	})
}

func readTrusted(files []string) (signing.Trusted, error) {
	var trusted signing.Trusted
	for _, name := range files {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, fmt.Errorf("--trust: %w", err)
		}
		certificates, err := signing.ParseTrusted(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		trusted = append(trusted, certificates...)
	}
	return trusted, nil
}

func describeVerification(v sources.Verification) string {
	text := fmt.Sprintf("Verified %s.\n", count(v.Files, "file"))
	if v.Verified < v.Files {
		text = fmt.Sprintf("Verified %d of %s. The rest can be read, but have no recorded digest.\n", v.Verified, count(v.Files, "file"))
	}
	switch {
	case v.Trusted:
		text += fmt.Sprintf("Signed by %q, who is trusted.\n", v.Signer)
	case v.Signer != "":
		text += fmt.Sprintf("Signed in the name of %q. Anyone can use any name; --trust checks who it was.\n", v.Signer)
	}
	return text
}
