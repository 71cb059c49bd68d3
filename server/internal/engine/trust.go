package engine

import (
	"context"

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

// checkJoining keeps a deployment that was made outside from an environment that requires
// a signature: its workflows and its deletions would run there from unsigned files.
func (e *Engine) checkJoining(ctx context.Context, p *Proposal, environment string) error {
	if p.order.Deployment == "" || p.terms.Environment != "" || environment == "" {
		return nil
	}
	joined := &Proposal{order: p.order, terms: terms{Environment: environment}}
	if err := e.grant(ctx, joined); err != nil || joined.access.TrustedSigners == "" {
		return err
	}
	return refuse("environment %q requires a signature, so a deployment that was made outside it cannot move in", environment)
}
