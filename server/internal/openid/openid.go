// Package openid signs people in through an OpenID Connect provider, by the authorization code flow.
//
// The server keeps nothing between the two halves of a visit. The browser holds one random
// secret, from which the state, the nonce and the PKCE verifier all follow.
package openid

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
)

// Provider is an identity provider. It is first asked about itself when it is needed, so the server starts without it.
type Provider struct {
	Issuer, ClientID, ClientSecret string
	// Audiences are those that an ID token may name besides the client.
	Audiences []string
	// Name is what people know it as.
	Name string
	// SignUp gives an account to anyone whom the provider knows.
	SignUp bool

	discovered atomic.Pointer[oidc.Provider]
}

// The errors of a visit wrap one of these.
var (
	ErrUnavailable = errors.New("the identity provider cannot be reached")
	ErrRefused     = errors.New("the identity provider's answer is refused")
)

// Visit is one trip of a browser to the provider.
type Visit struct {
	Secret string
	// Purpose keeps a visit that was begun for one thing from being finished as another.
	Purpose string
	// Return is the address that the provider sends the browser back to.
	Return string
}

// Identity is who the provider says that someone is.
type Identity struct {
	Issuer, Subject string
	// Name is a suggestion, and anyone may have chosen it.
	Name string
	// Email is empty unless the provider has verified it.
	Email string
	// Incomplete says why the provider's UserInfo could not be had, so that an Email may be missing.
	Incomplete error
}

// NewSecret returns the secret of a new visit.
func NewSecret() string { return rand.Text() }

func (v Visit) derive(what string) string {
	mac := hmac.New(sha256.New, []byte(v.Secret))
	mac.Write([]byte(what + "\x00" + v.Purpose))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

var client = &http.Client{Timeout: 15 * time.Second}

func (p *Provider) configure(ctx context.Context, v Visit) (*oauth2.Config, error) {
	if p.discovered.Load() == nil {
		found, err := oidc.NewProvider(oidc.ClientContext(ctx, client), p.Issuer)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
		}
		p.discovered.Store(found)
	}
	return &oauth2.Config{
		ClientID: p.ClientID, ClientSecret: p.ClientSecret, Endpoint: p.discovered.Load().Endpoint(),
		RedirectURL: v.Return, Scopes: []string{oidc.ScopeOpenID, "profile", "email"},
	}, nil
}

// Begin returns the address to send the browser to.
func (p *Provider) Begin(ctx context.Context, v Visit) (string, error) {
	config, err := p.configure(ctx, v)
	if err != nil {
		return "", err
	}
	return config.AuthCodeURL(v.derive("state"), oidc.Nonce(v.derive("nonce")), oauth2.S256ChallengeOption(v.derive("verifier"))), nil
}

// Finish trades what the browser has brought back for an identity.
func (p *Provider) Finish(ctx context.Context, v Visit, state, code string) (Identity, error) {
	if v.Secret == "" || !hmac.Equal([]byte(state), []byte(v.derive("state"))) {
		return Identity{}, fmt.Errorf("%w: the state is not that of this visit", ErrRefused)
	}
	config, err := p.configure(ctx, v)
	if err != nil {
		return Identity{}, err
	}
	ctx = oidc.ClientContext(ctx, client)
	token, err := config.Exchange(ctx, code, oauth2.VerifierOption(v.derive("verifier")))
	if _, isAnswer := errors.AsType[*oauth2.RetrieveError](err); err != nil && !isAnswer {
		return Identity{}, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	var identity Identity
	if err == nil {
		identity, err = p.identify(ctx, v, token)
	}
	if err != nil {
		return Identity{}, fmt.Errorf("%w: %w", ErrRefused, err)
	}
	return identity, nil
}

func userInfo(ctx context.Context, provider *oidc.Provider, token *oauth2.Token, subject string) (said claims, err error) {
	info, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(token))
	if err != nil {
		return said, err
	} else if info.Subject != subject {
		return said, errors.New("its UserInfo is of someone else")
	}
	err = info.Claims(&said)
	return said, err
}

type claims struct {
	Party    string `json:"azp"`
	Username string `json:"preferred_username"`
	Name     string `json:"name"`
	Email    string `json:"email"`
	Verified any    `json:"email_verified"` // some providers send "true"
}

func (p *Provider) identify(ctx context.Context, v Visit, token *oauth2.Token) (Identity, error) {
	provider := p.discovered.Load()
	raw, _ := token.Extra("id_token").(string)
	id, err := provider.Verifier(&oidc.Config{ClientID: p.ClientID}).Verify(ctx, raw)
	if err != nil {
		return Identity{}, err
	}
	var said claims
	switch err := id.Claims(&said); {
	case err != nil:
		return Identity{}, err
	case !hmac.Equal([]byte(id.Nonce), []byte(v.derive("nonce"))):
		return Identity{}, errors.New("the nonce is not that of this visit")
	case id.Subject == "":
		return Identity{}, errors.New("it names nobody")
	// go-oidc leaves these two of OpenID Connect Core 3.1.3.7 to its caller.
	case slices.ContainsFunc(id.Audience, func(a string) bool { return a != p.ClientID && !slices.Contains(p.Audiences, a) }):
		return Identity{}, fmt.Errorf("it is for the audiences %q, and --oidc-audience does not name them all", id.Audience)
	case said.Party != "" && said.Party != p.ClientID:
		return Identity{}, fmt.Errorf("it was issued to the client %q", said.Party)
	}
	// In this flow the standard lets a provider keep the rest of the claims for its UserInfo endpoint.
	identity := Identity{Issuer: p.Issuer, Subject: id.Subject}
	var more claims
	if said.Verified == nil && provider.UserInfoEndpoint() != "" {
		more, identity.Incomplete = userInfo(ctx, provider, token, id.Subject)
	}
	if more.Email != "" { // it is verified only by the answer that names it
		said.Email, said.Verified = more.Email, more.Verified
	}
	identity.Name = cmp.Or(more.Username, said.Username, said.Email, more.Name, said.Name)
	if said.Verified == true || said.Verified == "true" {
		identity.Email = said.Email
	}
	return identity, nil
}
