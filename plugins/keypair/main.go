// Keypair is the plugin that generates an SSH key pair, and keeps it for as long as its algorithm stays.
package main

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/pem"
	"errors"
	"strings"
	"unicode"

	"golang.org/x/crypto/ssh"

	"libretto/plugins/abi"
	"libretto/plugins/sdk"
)

const resource = "SSH key"

// keyTypes gives OpenSSH's name for the keys of each algorithm.
var keyTypes = map[string]string{"ed25519": ssh.KeyAlgoED25519, "ecdsa": ssh.KeyAlgoECDSA256}

func main() { sdk.Run(handle) }

func handle(step *sdk.Step) (any, error) {
	if step.Operation == abi.Delete {
		return nil, step.Keep(resource, "")
	}
	var recipe struct{ Algorithm, Comment string }
	switch err := step.ReadRecipe(&recipe); {
	case err != nil:
		return nil, err
	case keyTypes[recipe.Algorithm] == "":
		return nil, errors.New(`the "algorithm" must be ed25519 or ecdsa`)
	case strings.ContainsFunc(recipe.Comment, unicode.IsControl): // a second line of authorized_keys would be a second key
		return nil, errors.New(`the "comment" must be one line`)
	}
	signer, err := ssh.ParsePrivateKey([]byte(step.Kept[resource]))
	if err != nil || signer.PublicKey().Type() != keyTypes[recipe.Algorithm] {
		if signer, err = generate(step, recipe.Algorithm); err != nil {
			return nil, err
		}
	}
	public := strings.TrimSpace(string(ssh.MarshalAuthorizedKey(signer.PublicKey())))
	return map[string]any{
		"private_key": step.Kept[resource],
		"public_key":  strings.TrimSpace(public + " " + recipe.Comment),
		"fingerprint": ssh.FingerprintSHA256(signer.PublicKey()),
	}, nil
}

func generate(step *sdk.Step, algorithm string) (signer ssh.Signer, err error) {
	var key crypto.Signer
	if algorithm == "ecdsa" {
		key, err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	} else {
		_, key, err = ed25519.GenerateKey(rand.Reader)
	}
	if err != nil {
		return nil, err
	}
	block, err := ssh.MarshalPrivateKey(key, "")
	if err != nil {
		return nil, err
	}
	if err := step.Keep(resource, string(pem.EncodeToMemory(block))); err != nil {
		return nil, err
	}
	return ssh.NewSignerFromSigner(key)
}
