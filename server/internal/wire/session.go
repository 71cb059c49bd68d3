package wire

import "time"

// Session says who is signed in.
type Session struct {
	User  User   `json:"user"`
	Teams []Team `json:"teams"`
}

// User is an account.
type User struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Role is "administrator", "designer" or "user".
	Role string `json:"role"`
}

// Team owns projects and deployments.
type Team struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// SignIn trades the token of a sign-in address for a session.
type SignIn struct {
	Token string `json:"token"`
}

// Token is a session's secret, to send as "Authorization: Bearer TOKEN".
type Token struct {
	Token   string    `json:"token"`
	Expires time.Time `json:"expires"`
}
