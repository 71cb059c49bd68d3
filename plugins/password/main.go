// Password is the plugin that generates a secret, and keeps it for as long as it fits its recipe.
package main

import (
	"crypto/rand"
	"errors"
	"math/big"
	"slices"
	"strings"

	"libretto/plugins/abi"
	"libretto/plugins/sdk"
)

const resource = "password"

type recipe struct {
	Length   int    `json:"length"`
	Alphabet string `json:"alphabet"`
}

func main() { sdk.Run(handle) }

func handle(step *sdk.Step) (any, error) {
	if step.Operation == abi.Delete {
		return nil, step.Keep(resource, "")
	}
	var r recipe
	err := step.ReadRecipe(&r)
	if err != nil {
		return nil, err
	}
	password := step.Kept[resource]
	if password == "" || len([]rune(password)) != r.Length || strings.Trim(password, r.Alphabet) != "" {
		if password, err = r.generate(); err != nil {
			return nil, err
		}
		if err := step.Keep(resource, password); err != nil {
			return nil, err
		}
	}
	return map[string]any{"value": password}, nil
}

func (r recipe) generate() (string, error) {
	letters := slices.Compact(slices.Sorted(slices.Values([]rune(r.Alphabet))))
	if r.Length < 8 || r.Length > 4096 || len(letters) < 2 {
		return "", errors.New("a password needs a length from 8 to 4096, and an alphabet of at least two characters")
	}
	password := make([]rune, r.Length)
	for i := range password {
		n, err := rand.Int(rand.Reader, big.NewInt(int64(len(letters))))
		if err != nil {
			return "", err
		}
		password[i] = letters[n.Int64()]
	}
	return string(password), nil
}
