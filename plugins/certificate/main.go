// Certificate is the plugin that generates a key and a self-signed TLS certificate in the workspace.
package main

import (
	"crypto/ecdsa"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"strings"
	"time"

	"libretto/plugins/abi"
	"libretto/plugins/sdk"
)

type recipe struct {
	Curve    string `json:"curve"`
	HostName string `json:"host_name"`
	Days     int    `json:"valid_days"`
}

func main() { sdk.Run(handle) }

func handle(step *sdk.Step) (any, error) {
	if step.Operation == abi.Delete {
		return nil, errors.Join(step.RemoveFiles(), step.Keep(keyResource, ""))
	}
	r := recipe{HostName: "localhost", Days: 90}
	place, err := step.Place("")
	if err := errors.Join(err, step.ReadRecipe(&r)); err != nil {
		return nil, err
	}
	if r.Days < 1 {
		return nil, errors.New(`input "valid_days" must be at least 1`)
	}
	keyPath, certificatePath := place.Path()+".key", place.Path()+".crt"
	if step.Operation == abi.Check {
		return check(step, keyPath, certificatePath)
	}
	key, err := keepKey(step, r.Curve)
	if err != nil {
		return nil, err
	}
	if err := step.WriteFile(abi.Write{Path: keyPath, Data: []byte(step.Kept[keyResource]), Private: true}); err != nil {
		return nil, err
	}
	expires := time.Now().UTC().AddDate(0, 0, r.Days)
	certificate, err := issue(key, r.HostName, expires)
	if err != nil {
		return nil, err
	}
	text := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})
	if err := step.WriteFile(abi.Write{Path: certificatePath, Data: text}); err != nil {
		return nil, err
	}
	if step.Operation == abi.Modify {
		if err := step.RemoveFiles(keyPath, certificatePath); err != nil {
			return nil, err
		}
	}
	return map[string]any{
		"certificate_path": certificatePath,
		"key_path":         keyPath,
		"fingerprint":      strings.ReplaceAll(fmt.Sprintf("% X", sha256.Sum256(certificate)), " ", ":"),
		"expires":          expires.Format(time.RFC3339),
	}, nil
}

// check finds a certificate that is gone, or in the last third of its life, so that a repair renews it.
func check(step *sdk.Step, keyPath, certificatePath string) (any, error) {
	key, keyErr := step.ReadFile(keyPath)
	text, err := step.ReadFile(certificatePath)
	if err = errors.Join(keyErr, err); errors.Is(err, fs.ErrNotExist) {
		return sdk.Differs("its key or its certificate is gone")
	} else if err != nil {
		return nil, err
	}
	if string(key) != step.Kept[keyResource] {
		return sdk.Differs(keyPath + " has been changed")
	}
	var der []byte
	if block, _ := pem.Decode(text); block != nil {
		der = block.Bytes
	}
	certificate, err := x509.ParseCertificate(der)
	if err != nil {
		return sdk.Differs(certificatePath + " is not a certificate")
	}
	if time.Until(certificate.NotAfter) < certificate.NotAfter.Sub(certificate.NotBefore)/3 {
		return sdk.Differs("it ends on " + certificate.NotAfter.Format(time.DateOnly))
	}
	return nil, nil
}

// issue signs a server's certificate with its own key.
func issue(key *ecdsa.PrivateKey, hostName string, expires time.Time) ([]byte, error) {
	const longestCommonName = 64 // RFC 5280, appendix A.1; clients go by the alternative names
	certificate := &x509.Certificate{
		Subject:               pkix.Name{CommonName: hostName[:min(len(hostName), longestCommonName)]},
		NotBefore:             time.Now().Add(-time.Hour), // a client's clock may be behind
		NotAfter:              expires,
		KeyUsage:              x509.KeyUsageDigitalSignature,
		ExtKeyUsage:           []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		BasicConstraintsValid: true,
	}
	if address, err := netip.ParseAddr(hostName); err == nil {
		certificate.IPAddresses = append(certificate.IPAddresses, address.AsSlice())
	} else {
		certificate.DNSNames = []string{hostName}
	}
	return x509.CreateCertificate(rand.Reader, certificate, certificate, key.Public(), key)
}
