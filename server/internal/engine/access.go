package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"libretto/core/plan"
	"libretto/core/value"
	"libretto/plugins/abi"
	"libretto/server/internal/fetch"
	"libretto/server/internal/sandbox"
	"libretto/server/internal/store"
	"libretto/server/internal/wire"
)

// An access is all that a deployment's handlers are granted.
type access struct {
	wire.Environment
	endpoints sandbox.Endpoints
	machines  []*sandbox.Machine
}

// Endpoints gives an environment's HTTP hosts, with their credentials.
func Endpoints(env wire.Environment) (endpoints sandbox.Endpoints, err error) {
	for _, host := range env.HTTP {
		secrets := sandbox.Secrets{CA: host.CA}
		for into, name := range map[*string]string{&secrets.Authorization: host.Credential, &secrets.Certificate: host.Certificate} {
			credential, found := credentialOf(env, name)
			if *into = credential.Value; !found && name != "" {
				return nil, fmt.Errorf("there is no credential %q for %s", name, host.Host)
			}
		}
		endpoint, err := sandbox.NewEndpoint(host.Host, secrets)
		if err != nil {
			return nil, err
		}
		endpoints = append(endpoints, endpoint)
	}
	return endpoints, nil
}

// A grantError says what a call would need its environment to allow.
type grantError struct{ error }

func notGranted(format string, args ...any) error { return grantError{fmt.Errorf(format, args...)} }

// cannotRun refuses a plan for the sake of one operation.
func cannotRun(operation plan.Operation, node any, cause error) *RefusalError {
	refusal := refuse("%q of %s cannot run: %v", operation, node, cause)
	_, refusal.NotGranted = errors.AsType[grantError](cause)
	return refusal
}

func newAccess(env wire.Environment) (*access, error) {
	endpoints, err := Endpoints(env)
	if err != nil {
		return nil, err
	}
	a := &access{Environment: env, endpoints: endpoints}
	for _, host := range env.SSH {
		credential, found := credentialOf(env, host.Credential)
		if !found {
			return nil, fmt.Errorf("there is no credential %q for %s", host.Credential, host.Host)
		}
		machine, err := sandbox.NewMachine(host.Host, host.User, host.HostKey, credential.Value)
		if err != nil {
			return nil, err
		}
		if a.machineAt(machine.Address) != nil {
			return nil, fmt.Errorf("%s is listed twice for SSH", machine.Address)
		}
		a.machines = append(a.machines, machine)
	}
	return a, nil
}

// choose puts a deployment in an environment. It cannot leave one, as what it has made lies there.
func (t *terms) choose(environment string) error {
	if environment == "" || environment == t.Environment {
		return nil
	} else if t.Environment != "" {
		return refuse("the deployment is in environment %q, and cannot be moved to %q", t.Environment, environment)
	}
	t.Environment = environment
	return nil
}

// grant gives a proposal the grants of its environment as that now is, with the engine's own.
func (e *Engine) grant(ctx context.Context, p *Proposal) (err error) {
	var env wire.Environment
	if name := p.terms.Environment; name != "" {
		env, err = e.environment(ctx, name)
		if errors.Is(err, store.ErrNotFound) || err == nil && !slices.Contains(env.Teams, p.order.Team) {
			return refuse("there is no environment %q in which this team may deploy", name)
		} else if err != nil {
			return err
		}
	}
	// The server that it is pinned to plans again, with its own grants.
	env.Exec = env.Exec || slices.Contains(e.Grants, abi.GrantExec) || env.Server == "" && e.isElsewhere(p.terms.Server)
	if p.access, err = newAccess(env); err != nil {
		return err
	}
	return e.loadPlugins(ctx)
}

func (a *access) machineAt(address string) *sandbox.Machine {
	for _, m := range a.machines {
		if strings.EqualFold(m.Address, address) {
			return m
		}
	}
	return nil
}

// machine gives the SSH host on which a call runs, or nil for this machine or an address that is not known yet.
// A listed host is reached by SSH even if it is this one.
func (a *access) machine(call *plan.Call) (*sandbox.Machine, error) {
	address := call.Address.Value
	switch {
	case call.Machine == "" || !address.IsKnown():
		return nil, nil
	case address.IsAbsent():
		return nil, fmt.Errorf("its host %s has neither a public_address nor a private_address", call.Machine)
	}
	m := a.machineAt(address.Reveal().Str())
	if m == nil && !fetch.IsLoopback(address.Reveal().Str()) {
		return nil, notGranted("its host %s is at %s, and SSH to another machine is not granted; an administrator can list it in the deployment's environment", call.Machine, address)
	}
	return m, nil
}

// credentials gives the values that a call asks for, as secret inputs.
func (a *access) credentials(call *plan.Call) ([]value.Entry, error) {
	names := call.Inputs.Get(abi.CredentialsInput)
	if names.IsAbsent() {
		return nil, nil
	} else if names.Kind() != value.ListKind {
		return nil, fmt.Errorf("its input %q must be a list of names", abi.CredentialsInput)
	}
	var entries []value.Entry
	for _, name := range names.Items() {
		credential, _ := credentialOf(a.Environment, name.Str())
		if !credential.Shared {
			return nil, notGranted("the deployment's environment shares no credential %s", name)
		}
		entries = append(entries, value.Entry{Key: credential.Name, Value: value.String(credential.Value).SecretIf(true)})
	}
	return entries, nil
}

// uses names the grants that a plugin takes for a call, or says which it lacks.
func (a *access) uses(plugin *sandbox.Plugin, call *plan.Call) (grants []string, err error) {
	var machine *sandbox.Machine
	hostUnknown := call.Machine != "" && !call.Address.IsKnown()
	if plugin.Asks(abi.GrantHost) {
		if machine, err = a.machine(call); err != nil {
			return nil, err
		}
		for _, m := range a.machines {
			if m == machine || hostUnknown {
				grants = append(grants, "ssh "+m.String())
			}
		}
	}
	if plugin.ExecsHere(len(grants) > 0) && !a.Exec {
		return nil, notGranted("%s starts processes on the machine that Libretto runs on, which needs --allow exec, or an environment that grants it", call.Primary)
	} else if a.Exec && plugin.ExecsHere(machine != nil) {
		grants = append(grants, string(abi.GrantExec))
	}

	if plugin.Asks(abi.GrantHTTP) {
		endpoints := a.endpoints
		if address := call.Inputs.Get(plugin.URLInput); address.Kind() == value.StringKind {
			endpoint, err := endpoints.Find(address.Reveal().Str())
			if err != nil && address.IsSecret() {
				return nil, notGranted("HTTP to the address in its input %q is not granted", plugin.URLInput)
			} else if err != nil {
				return nil, notGranted("%v", err)
			}
			endpoints = sandbox.Endpoints{endpoint}
		} else if len(endpoints) == 0 {
			return nil, notGranted("%s sends HTTP requests, which needs an environment that lists the host", call.Primary)
		}
		for _, endpoint := range endpoints {
			grants = append(grants, "http "+endpoint.Host)
		}
	}

	credentials, err := a.credentials(call)
	for _, credential := range credentials {
		grants = append(grants, "credential "+credential.Key)
	}
	return grants, err
}
