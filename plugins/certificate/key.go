package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"

	"libretto/plugins/sdk"
)

// keyResource names the record of the key. The file is only a copy of that, for whoever serves with it.
const keyResource = "private key"

var curves = map[string]elliptic.Curve{"P-256": elliptic.P256(), "P-384": elliptic.P384()}

// keepKey gives the node's key. It generates one only if the node has none on the curve.
func keepKey(step *sdk.Step, curve string) (*ecdsa.PrivateKey, error) {
	if curves[curve] == nil {
		return nil, errors.New(`the "curve" must be P-256 or P-384`)
	}
	if block, _ := pem.Decode([]byte(step.Kept[keyResource])); block != nil {
		if key, err := x509.ParseECPrivateKey(block.Bytes); err != nil || key.Curve == curves[curve] {
			return key, err
		}
	}
	step.Logf("Generating a %s key", curve)
	key, err := ecdsa.GenerateKey(curves[curve], rand.Reader)
	if err != nil {
		return nil, err
	}
	encoded, err := x509.MarshalECPrivateKey(key)
	if err != nil {
		return nil, err
	}
	return key, step.Keep(keyResource, string(pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: encoded})))
}
