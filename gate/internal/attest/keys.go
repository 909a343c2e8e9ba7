package attest

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
)

// ParseKey reads an OpenSSH ed25519 private key. No error quotes any of the text.
func ParseKey(text []byte) (ed25519.PrivateKey, error) {
	refuse := func(cause string) (ed25519.PrivateKey, error) {
		return nil, errors.New(cause + "; make one with `ssh-keygen -t ed25519 -N '' -f KEY`")
	}
	parsed, err := ssh.ParseRawPrivateKey(text)
	if _, locked := errors.AsType[*ssh.PassphraseMissingError](err); locked {
		return refuse("the key has a passphrase, and one without is needed")
	}
	if key, ok := parsed.(*ed25519.PrivateKey); ok {
		if !key.Equal(ed25519.NewKeyFromSeed(key.Seed())) {
			return refuse("the key is damaged")
		}
		return *key, nil
	}
	if signer, err := ssh.NewSignerFromKey(parsed); err == nil {
		if kind := signer.PublicKey().Type(); kind != ssh.KeyAlgoED25519 {
			return refuse("the key is " + kind + ", and an ed25519 key is needed")
		}
		return refuse("the key is not in OpenSSH's format")
	}
	if block, _ := pem.Decode(text); block != nil {
		return refuse("the key is damaged, or is not an OpenSSH ed25519 private key")
	}
	if _, _, _, _, err := ssh.ParseAuthorizedKey(text); err == nil {
		return nil, errors.New("this is a public key; name the private one, without .pub")
	}
	return refuse("not an OpenSSH private key, with its line breaks")
}

// Signer is a key whose verdicts are believed.
type Signer struct {
	// Name is its principals, or else its comment.
	Fingerprint, Name string
	key               ed25519.PublicKey
}

// Signers are known by their fingerprints.
type Signers map[string]Signer

// option matches what is not a principal, in the field that allowed_signers has for principals and
// authorized_keys for options. A marker, as in @revoked, and a negated principal restrict a key too.
var option = regexp.MustCompile(`(?i)=|^"?[@!]|^(cert-authority|restrict|verify-required|pty|user-rc|touch-required|(agent|port|x11)-forwarding|no-[a-z0-9-]+)$`)

var firstField = regexp.MustCompile(`^("[^"]*"|\S+)`)

// ParseSigners reads public keys, one a line. Keys of other types are passed over: they sign no verdict.
// No error quotes any of the text, which may be a private key.
func ParseSigners(file string, text []byte) (Signers, error) {
	signers := Signers{}
	for i, line := range strings.Split(strings.ReplaceAll(string(text), "\r", "\n"), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		key, name, restricted, err := parseSigner(line)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s:%d: not an ssh public key; give one a line, as in a .pub or allowed_signers file", file, i+1)
		case key.Type() != ssh.KeyAlgoED25519:
			continue
		case restricted:
			return nil, fmt.Errorf("%s:%d: the key has an option or a restriction that Surety cannot honour; list it without, or leave it out", file, i+1)
		}
		id := ssh.FingerprintSHA256(key)
		signers[id] = Signer{id, name, key.(ssh.CryptoPublicKey).CryptoPublicKey().(ed25519.PublicKey)}
	}
	if len(signers) == 0 {
		return nil, fmt.Errorf("%s: no ssh-ed25519 public key in it", file)
	}
	return signers, nil
}

func parseSigner(line string) (key ssh.PublicKey, name string, restricted bool, err error) {
	key, name, first, _, err := ssh.ParseAuthorizedKey([]byte(line))
	if err != nil {
		// Two fields before the key are principals and options.
		key, _, _, _, err = ssh.ParseAuthorizedKey([]byte(firstField.ReplaceAllString(line, "")))
		return key, "", true, err
	}
	if len(first) > 0 {
		name = strings.Join(first, ",")
	}
	return key, name, slices.ContainsFunc(first, option.MatchString), nil
}
