package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"libretto/core/plan"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// Environments lists the environments by name, without the values of their credentials.
func (e *Engine) Environments(ctx context.Context) ([]wire.Environment, error) {
	rows, err := e.Store.Environments(ctx)
	list := make([]wire.Environment, len(rows))
	for i, sealed := range rows {
		if err := e.box.Unseal(sealed, &list[i]); err != nil {
			return nil, err
		}
		list[i] = withoutSecrets(list[i])
	}
	return list, err
}

func withoutSecrets(env wire.Environment) wire.Environment {
	env.Teams, env.HTTP, env.SSH = append([]string{}, env.Teams...), append([]wire.HTTPHost{}, env.HTTP...), append([]wire.SSHHost{}, env.SSH...)
	env.Credentials = append([]wire.Credential{}, env.Credentials...)
	for i := range env.Credentials {
		env.Credentials[i].Value = ""
	}
	return env
}

func (e *Engine) environment(ctx context.Context, name string) (env wire.Environment, err error) {
	sealed, err := e.Store.Environment(ctx, name)
	if err == nil {
		err = e.box.Unseal(sealed, &env)
	}
	return env, err
}

// SaveEnvironment adds or replaces an environment, and gives it without its secrets.
// A credential that has no value keeps the one it had.
func (e *Engine) SaveEnvironment(ctx context.Context, env wire.Environment) (none wire.Environment, err error) {
	former, err := e.environment(ctx, env.Name)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return none, err
	}
	env.Credentials = slices.Clone(env.Credentials)
	for i, c := range env.Credentials {
		if kept, found := credentialOf(former, c.Name); found && c.Value == "" {
			env.Credentials[i].Value = kept.Value
		}
	}
	if !env.Exec {
		env.Server = ""
	} else if env.Server == "" && e.Store.Shared() {
		env.Server = cmp.Or(former.Server, e.ServerName)
	}
	if err := checkEnvironment(env); err != nil {
		return none, refuse("%v", err)
	}
	sealed, err := e.box.Seal(env)
	if err == nil {
		err = e.Store.SaveEnvironment(ctx, env.Name, env.Teams, sealed)
	}
	if err == nil && former.Server != "" && former.Server != env.Server {
		err = e.Store.Unroute(ctx, former.Server)
	}
	return withoutSecrets(env), err
}

func checkEnvironment(env wire.Environment) error {
	if !plan.ValidName(env.Name) {
		return fmt.Errorf("%q cannot name an environment: %s", env.Name, plan.NameRule)
	}
	if name, _ := store.CleanName(env.Server); name != env.Server {
		return fmt.Errorf("%q cannot name a server", env.Server)
	}
	for i, c := range env.Credentials {
		switch {
		case !regexp.MustCompile(`^[A-Za-z_]\w{0,63}$`).MatchString(c.Name):
			return fmt.Errorf("%q cannot name a credential: use letters, digits and underscores, as for a variable", c.Name)
		case c.Value == "":
			return fmt.Errorf("credential %s needs a value", c.Name)
		case slices.ContainsFunc(env.Credentials[:i], func(other wire.Credential) bool { return other.Name == c.Name }):
			return fmt.Errorf("there are two credentials named %s", c.Name)
		}
	}
	if _, err := trustedBy(env); err != nil {
		return fmt.Errorf("the trusted signers: %w", err)
	}
	_, err := newAccess(env)
	return err
}

func credentialOf(env wire.Environment, name string) (wire.Credential, bool) {
	if i := slices.IndexFunc(env.Credentials, func(c wire.Credential) bool { return c.Name == name }); i >= 0 {
		return env.Credentials[i], true
	}
	return wire.Credential{}, false
}

// DeleteEnvironment removes an environment, unless a deployment would need it to be deleted.
func (e *Engine) DeleteEnvironment(ctx context.Context, name string) error {
	return e.Store.DeleteEnvironment(ctx, name, func(deployment string, sealed []byte) error {
		var t terms
		if err := e.box.Unseal(sealed, &t); err != nil || t.Environment != name {
			return err
		}
		return store.ConflictError(fmt.Sprintf("deployment %q is in environment %q; delete that first", deployment, name))
	})
}
