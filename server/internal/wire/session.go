package wire

import (
	"slices"
	"time"
)

// Role says what a user may do. Each may do all that the one before it may.
type Role string

// The roles.
const (
	RoleUser          Role = "user"
	RoleDesigner      Role = "designer"
	RoleAdministrator Role = "administrator"
)

// Roles are the roles, from the least to the greatest.
var Roles = []Role{RoleUser, RoleDesigner, RoleAdministrator}

// Includes reports whether a role may do all that another may. No role includes one that is unknown.
func (r Role) Includes(least Role) bool {
	rank := slices.Index(Roles, least)
	return rank >= 0 && slices.Index(Roles, r) >= rank
}

// Session says who is signed in.
type Session struct {
	User User `json:"user"`
	// Teams are the user's, the oldest first. A new thing belongs to the first unless another is named.
	Teams []Team `json:"teams"`
	// MustChangePassword is set if an administrator chose it. Until it is changed, the session can do nothing else.
	MustChangePassword bool `json:"mustChangePassword,omitempty"`
}

// SignIn starts a session, with a name and a password, the token of a sign-in address, or the provider's answer.
type SignIn struct {
	Name     string          `json:"name,omitempty"`
	Password string          `json:"password,omitempty"`
	Token    string          `json:"token,omitempty"`
	Provider *ProviderAnswer `json:"provider,omitempty"`
}

// Token is a secret to send as "Authorization: Bearer TOKEN". It is shown only once.
type Token struct {
	ID        string    `json:"id"`
	Token     string    `json:"token"`
	ExpiresAt time.Time `json:"expiresAt"`
}

// SignInOptions are the ways to sign in besides a password.
type SignInOptions struct {
	// Provider is the name of the OpenID Connect provider, if there is one.
	Provider string `json:"provider,omitempty"`
}

// ProviderVisit is where to send a browser, for it to sign in at the provider.
type ProviderVisit struct {
	URL string `json:"url"`
	// Secret stays with the browser until it is back.
	Secret string `json:"secret"`
}

// ProviderAnswer is what a browser brings back from the provider, with the secret of its visit.
type ProviderAnswer struct {
	Secret string `json:"secret"`
	State  string `json:"state"`
	Code   string `json:"code"`
}

// PasswordChange sets one's own password.
type PasswordChange struct {
	// Current is needed if there is one.
	Current  string `json:"current,omitempty"`
	Password string `json:"password"`
}

// NewAPIToken asks for a token that acts as its user.
type NewAPIToken struct {
	Name string `json:"name"`
	// Days is how long it lasts: 90 unless given, and at most 3650, or 90 for someone who signs in only through the provider.
	Days int `json:"days,omitempty"`
}

// APIToken describes a token, without its secret.
type APIToken struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"`
	CreatedAt time.Time `json:"createdAt"`
	ExpiresAt time.Time `json:"expiresAt"`
	// UsedAt is right to within an hour.
	UsedAt time.Time `json:"usedAt,omitzero"`
}

// APITokenList is a page of tokens, the newest first.
type APITokenList struct {
	Items []APIToken `json:"items"`
	Next  string     `json:"next,omitempty"`
}
