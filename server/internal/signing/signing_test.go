package signing_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/smallstep/pkcs7"

	"libretto/core/csar"
	"libretto/server/internal/signing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// The scripts of the command line hold ordinary signatures against OpenSSL. These are the unusual ones.
func TestUnusualSignatures(t *testing.T) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	for name, test := range map[string]struct {
		signed         string
		isBare, isWeak bool
		life           time.Duration
		want           string
	}{
		"bare":                          {signed: "content", isBare: true, life: time.Hour, want: "<nil>"},
		"bare, of nothing":              {signed: "", isBare: true, life: time.Hour, want: "does not hold"},
		"bare, with its own content":    {signed: "other", isBare: true, life: time.Hour, want: "does not hold"},
		"with its own content":          {signed: "other", life: time.Hour, want: "changed after it was signed"},
		"of SHA-1":                      {signed: "content", isWeak: true, life: time.Hour, want: "needs SHA-256"},
		"whose certificate has expired": {signed: "content", isBare: true, life: -time.Minute, want: "expired"},
	} {
		template := &x509.Certificate{Subject: pkix.Name{CommonName: "Shop"}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(test.life)}
		der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
		must(t, err)
		trusted, err := signing.ParseTrusted(der)
		must(t, err)
		signed, err := pkcs7.NewSignedData([]byte(test.signed))
		must(t, err)
		if !test.isWeak {
			signed.SetDigestAlgorithm(pkcs7.OIDDigestAlgorithmSHA256)
		}
		sign := signed.AddSigner
		if test.isBare {
			sign = signed.SignWithoutAttr
		}
		must(t, sign(trusted[0], key, pkcs7.SignerInfoConfig{}))
		signature, err := signed.Finish()
		must(t, err)
		if _, err := trusted.Verify(csar.Envelope{Content: strings.NewReader("content"), Signature: signature}); !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("a signature %s gives %v", name, err)
		}
	}
}
