package signing

import (
	"bytes"
	"crypto"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/smallstep/pkcs7"

	"libretto/core/csar"
	"libretto/core/source"
)

// maxDirectSize bounds the content of a signature without signed attributes, which must lie in memory.
const maxDirectSize = 64 << 20

// ErrUnsigned is the error for a package that must be signed and is not.
var ErrUnsigned = errors.New("it is not signed; \"libretto csar sign\" signs it")

// Trusted lists the certificates of trusted signers, or of the authorities that
// issue theirs. If it is empty, a signature need only be intact.
type Trusted []*x509.Certificate

// ParseTrusted reads one certificate or more.
func ParseTrusted(text []byte) (Trusted, error) { return parseCertificates(text) }

// asPEM decodes a file, since encoding/pem silently passes over a block that follows a byte order mark.
// Files that were joined may have had one each.
func asPEM(data []byte) []byte { return []byte(strings.ReplaceAll(source.Plain(data), "\uFEFF", "")) }

// parseCertificates reads PEM or DER.
func parseCertificates(data []byte) ([]*x509.Certificate, error) {
	var der []byte
	for block, rest := pem.Decode(asPEM(data)); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" {
			der = append(der, block.Bytes...)
		}
	}
	if der == nil {
		der = data
	}
	certificates, err := x509.ParseCertificates(der)
	if err != nil || len(certificates) == 0 {
		return nil, errors.New("expected X.509 certificates, each starting with -----BEGIN CERTIFICATE-----")
	}
	return certificates, nil
}

// VerifyPackage checks the signature in a package's manifest, and returns the
// signer's name. With trusted certificates, the signature must also cover every file.
func (t Trusted) VerifyPackage(p csar.Package) (string, error) {
	manifest, err := p.Manifest()
	if err != nil {
		return "", err
	}
	if manifest == nil || manifest.Signature == nil {
		return "", ErrUnsigned
	}
	certificate, err := p.Read(p.Meta.CertificatePath())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	signer, err := t.Verify(csar.Envelope{Content: bytes.NewReader(manifest.Signed), Signature: manifest.Signature, Certificate: certificate})
	if err != nil {
		return "", fmt.Errorf("%s: %w", manifest.Path, err)
	}
	if len(t) > 0 {
		err = p.CheckCovered(manifest)
	}
	return signer, err
}

// Verify checks a detached signature, and returns the signer's name.
func (t Trusted) Verify(e csar.Envelope) (string, error) {
	der := e.Signature
	if block, _ := pem.Decode(asPEM(der)); block != nil {
		der = block.Bytes
	}
	signature, err := pkcs7.Parse(der)
	if err != nil || len(signature.Signers) != 1 {
		return "", errors.New("the signature is not CMS with one signer")
	}
	beside, _ := parseCertificates(e.Certificate) // the signature may not need it
	signature.Certificates = slices.Concat(signature.Certificates, beside, t)
	signer := signature.GetOnlySigner()
	if signer == nil {
		return "", errors.New("the signer's certificate is neither in the package nor among the trusted ones")
	}
	if err := attach(signature, e.Content); err != nil {
		return "", err
	}
	err = signature.Verify()
	if _, isChanged := errors.AsType[*pkcs7.MessageDigestMismatchError](err); isChanged {
		return "", errors.New("it was changed after it was signed")
	}
	if err != nil {
		return "", fmt.Errorf("the signature does not hold: %w", err)
	}
	if len(t) > 0 {
		err = t.vouchFor(signer, signature)
	}
	return signer.Subject.String(), err
}

// attach gives a signature the content to check, in place of any that it brings.
func attach(signature *pkcs7.PKCS7, content csar.RandomAccess) (err error) {
	stream := io.NewSectionReader(content, 0, content.Size())
	switch {
	case len(signature.Signers[0].AuthenticatedAttributes) > 0:
		signature.Hasher = streamHasher{stream}
	case content.Size() > maxDirectSize:
		err = fmt.Errorf("a signature without signed attributes can be checked for at most %d MiB", maxDirectSize>>20)
	default:
		signature.Content, err = io.ReadAll(stream)
	}
	return err
}

type streamHasher struct{ content io.Reader }

func (s streamHasher) Hash(algorithm crypto.Hash, _ io.Reader) ([]byte, error) {
	h := algorithm.New()
	_, err := io.Copy(h, s.content)
	return h.Sum(nil), err
}

// vouchFor checks the chain as of now: the time in a signature is only the signer's word.
func (t Trusted) vouchFor(signer *x509.Certificate, signature *pkcs7.PKCS7) error {
	digest := signature.Signers[0].DigestAlgorithm.Algorithm
	if !digest.Equal(pkcs7.OIDDigestAlgorithmSHA256) && !digest.Equal(pkcs7.OIDDigestAlgorithmSHA384) && !digest.Equal(pkcs7.OIDDigestAlgorithmSHA512) {
		return errors.New("a trusted signature needs SHA-256, SHA-384 or SHA-512")
	}
	_, err := signer.Verify(x509.VerifyOptions{
		Roots: poolOf(t), Intermediates: poolOf(signature.Certificates), KeyUsages: []x509.ExtKeyUsage{x509.ExtKeyUsageCodeSigning},
	})
	if err != nil {
		return fmt.Errorf("the signer %q is not trusted: %w", signer.Subject, err)
	}
	return nil
}

func poolOf(certificates []*x509.Certificate) *x509.CertPool {
	pool := x509.NewCertPool()
	for _, certificate := range certificates {
		pool.AddCert(certificate)
	}
	return pool
}
