// Package password hashes passwords with Argon2id.
package password

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// The bounds of a password's length, in characters.
const (
	MinLength = 10
	MaxLength = 256
)

// cost is the memory in KiB and the number of passes.
type cost struct{ memory, passes uint32 }

// current is what OWASP recommends. A hash records its own cost, so this can be raised.
var current = cost{memory: 19 << 10, passes: 2}

const (
	costFormat = "m=%d,t=%d,p=1"
	saltSize   = 16
	keySize    = 32
)

// turns bounds the memory that a crowd of sign-ins can take.
var turns = make(chan struct{}, 4)

func (c cost) derive(password string, salt []byte) []byte {
	turns <- struct{}{}
	defer func() { <-turns }()
	// Keyboards differ in how they compose the same character.
	return argon2.IDKey([]byte(norm.NFC.String(password)), salt, c.passes, c.memory, 1, keySize)
}

// Hash returns a new password's hash in the PHC string format, or says why the password will not do.
func Hash(password string) (string, error) {
	switch length := utf8.RuneCountInString(password); {
	case length < MinLength:
		return "", fmt.Errorf("a password needs at least %d characters", MinLength)
	case length > MaxLength:
		return "", fmt.Errorf("a password can have at most %d characters", MaxLength)
	}
	salt := make([]byte, saltSize)
	rand.Read(salt)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s",
		argon2.Version, current.memory, current.passes, encode(salt), encode(current.derive(password, salt))), nil
}

// Matches reports whether a hash is that of a password. It takes as long when
// there is no hash, so that its time does not tell who has an account.
func Matches(hash, password string) bool {
	c, salt, key := parse(hash)
	return subtle.ConstantTimeCompare(c.derive(password, salt), key) == 1
}

// parse gives no key for what is not a hash.
func parse(hash string) (c cost, salt, key []byte) {
	parts := strings.Split(hash, "$")
	if len(parts) != 6 {
		return current, nil, nil
	}
	_, err := fmt.Sscanf(parts[3], costFormat, &c.memory, &c.passes)
	salt, saltErr := base64.RawStdEncoding.DecodeString(parts[4])
	key, keyErr := base64.RawStdEncoding.DecodeString(parts[5])
	if err != nil || saltErr != nil || keyErr != nil || c.passes == 0 {
		return current, nil, nil
	}
	return c, salt, key
}
