package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"libretto/plugins/abi"
	"libretto/plugins/sdk"
)

const keyExtension = ".key"

// keepKey writes the node's key to path. It generates one only if the node has none on the recipe's curve.
func keepKey(step *sdk.Step, path string) (*ecdsa.PrivateKey, error) {
	curve, err := readCurve(step)
	if err != nil {
		return nil, err
	}
	key, err := existingKey(step)
	if err != nil {
		return nil, err
	}
	if key == nil || key.Curve != curve {
		step.Logf("Generating a %s key", curve.Params().Name)
		if key, err = ecdsa.GenerateKey(curve, rand.Reader); err != nil {
			return nil, err
		}
	}
	encoded, err := x509.MarshalECPrivateKey(key)
	if err != nil {
		return nil, err
	}
	text := pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: encoded})
	return key, step.WriteFile(abi.Write{Path: path, Data: text, Private: true})
}

func readCurve(step *sdk.Step) (elliptic.Curve, error) {
	data, err := step.ReadArtifact()
	if err != nil {
		return nil, err
	}
	var recipe struct {
		Curve string `json:"curve"`
	}
	if err := json.Unmarshal(data, &recipe); err != nil {
		return nil, fmt.Errorf("%s is not a recipe in JSON: %w", step.Artifact, err)
	}
	switch recipe.Curve {
	case "P-256":
		return elliptic.P256(), nil
	case "P-384":
		return elliptic.P384(), nil
	}
	return nil, fmt.Errorf(`the "curve" of %s must be P-256 or P-384`, step.Artifact)
}

// existingKey gives the key that an earlier step or attempt wrote, or nil.
func existingKey(step *sdk.Step) (*ecdsa.PrivateKey, error) {
	for _, path := range step.Files {
		if !strings.HasSuffix(path, keyExtension) {
			continue
		}
		text, err := step.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue // an attempt ended between claiming the file and writing it
		}
		if err != nil {
			return nil, err
		}
		block, _ := pem.Decode(text)
		if block == nil {
			return nil, fmt.Errorf("%s no longer holds a key", path)
		}
		return x509.ParseECPrivateKey(block.Bytes)
	}
	return nil, nil
}
