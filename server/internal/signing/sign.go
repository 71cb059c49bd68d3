// Package signing signs and verifies CSARs as ETSI SOL004 does: with detached
// CMS signatures (RFC 5652) and X.509 certificates.
package signing

import (
	"crypto/ecdsa"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"time"

	"github.com/smallstep/pkcs7"
)

// Key is a private key with its certificates, its own first.
type Key struct {
	private any
	chain   []*x509.Certificate
}

// ParseKey reads a key that is not encrypted, and its certificate with any intermediate ones, all in PEM.
func ParseKey(key, certificates []byte) (*Key, error) {
	pair, err := tls.X509KeyPair(asPEM(certificates), asPEM(key))
	if err != nil {
		return nil, fmt.Errorf("the key and its certificate must be a pair in PEM, and not encrypted: %w", err)
	}
	switch pair.PrivateKey.(type) {
	case *ecdsa.PrivateKey, *rsa.PrivateKey:
	default:
		return nil, errors.New("the key must be an ECDSA or RSA key")
	}
	if now := time.Now(); now.Before(pair.Leaf.NotBefore) || now.After(pair.Leaf.NotAfter) {
		return nil, fmt.Errorf("the certificate is valid only from %s to %s", pair.Leaf.NotBefore.Format(time.DateOnly), pair.Leaf.NotAfter.Format(time.DateOnly))
	}
	chain, err := parseCertificates(certificates)
	return &Key{pair.PrivateKey, chain}, err
}

// Sign returns a detached signature in PEM, which holds the certificates.
func (k *Key) Sign(content []byte) ([]byte, error) {
	signed, err := pkcs7.NewSignedData(content)
	if err != nil {
		return nil, err
	}
	signed.SetDigestAlgorithm(pkcs7.OIDDigestAlgorithmSHA256)
	if err := signed.AddSignerChain(k.chain[0], k.private, k.chain[1:], pkcs7.SignerInfoConfig{}); err != nil {
		return nil, err
	}
	signed.Detach()
	der, err := signed.Finish()
	return pem.EncodeToMemory(&pem.Block{Type: "CMS", Bytes: der}), err
}
