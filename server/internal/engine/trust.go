package engine

import (
	"libretto/server/internal/signing"
	"libretto/server/internal/sources"
	"libretto/server/internal/wire"
)

// trustedBy gives the signers that an environment requires one of, or none.
func trustedBy(env wire.Environment) (signing.Trusted, error) {
	if env.TrustedSigners == "" {
		return nil, nil
	}
	return signing.ParseTrusted([]byte(env.TrustedSigners))
}

// checkSignature comes before anything in the template is evaluated. A stored copy
// is checked like a new one, so a signer who is no longer trusted changes nothing more.
func checkSignature(env wire.Environment, src *sources.Source) error {
	trusted, err := trustedBy(env)
	if err != nil || len(trusted) == 0 {
		return err
	}
	src.Load()
	if _, err := src.Signer(trusted); err != nil {
		return refuse("environment %q takes a template only with a trusted signature: %v", env.Name, err)
	}
	return nil
}
