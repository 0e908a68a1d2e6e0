package transport

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/hex"
	"sync"
	"time"
)

// A browser takes a certificate by its hash only if it is ECDSA and lasts under two weeks.
// Ours begins a day early and is renewed two days early, for clients whose clocks are wrong.
const (
	day          = 24 * time.Hour
	certLifetime = 13 * day
	certRenewal  = 10 * day
)

// selfSigned is a certificate that is made again before it runs out.
type selfSigned struct {
	mu      sync.Mutex
	current *tls.Certificate
	renewAt time.Time
}

func (s *selfSigned) at(now time.Time) (*tls.Certificate, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if now.Before(s.renewAt) {
		return s.current, nil
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "footwork serve"},
		NotBefore: now.Add(-day), NotAfter: now.Add(certLifetime - day),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	s.current, s.renewAt = &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, now.Round(0).Add(certRenewal)
	return s.current, nil
}

func fingerprint(der []byte) string {
	sum := sha256.Sum256(der)
	return hex.EncodeToString(sum[:])
}
