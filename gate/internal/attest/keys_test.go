package attest

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/ssh"
)

var curved = must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))

func TestOnlyAnOpenEd25519KeySigns(t *testing.T) {
	text := func(block *pem.Block, err error) string { return string(pem.EncodeToMemory(must(block, err))) }
	good := text(ssh.MarshalPrivateKey(ours, "ci"))
	assert.Equal(t, ours, must(ParseKey([]byte(good))))
	for cause, key := range map[string]string{
		"has a passphrase":           text(ssh.MarshalPrivateKeyWithPassphrase(ours, "", []byte("open"))),
		"is ecdsa-sha2-nistp256":     text(ssh.MarshalPrivateKey(curved, "")),
		"is not in OpenSSH's format": text(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(ours))}, nil),
		"is damaged;":                text(ssh.MarshalPrivateKey(slices.Concat(theirs[:32], ours[32:]), "")),
		"is damaged, or":             text(&pem.Block{Type: "OPENSSH PRIVATE KEY", Bytes: ours}, nil),
		"is a public key":            publicLine(ours),
		"with its line breaks":       strings.ReplaceAll(good, "\n", " "),
		"not an OpenSSH private key": "",
	} {
		_, err := ParseKey([]byte(key))
		require.ErrorContains(t, err, cause)
		assert.NotRegexp(t, `[A-Za-z0-9+/]{16}`, err.Error())
	}
}

func TestSignersAreReadInEachForm(t *testing.T) {
	key, id := publicLine(ours), ssh.FingerprintSHA256(must(ssh.NewPublicKey(ours.Public())))
	other := "no-pty " + string(ssh.MarshalAuthorizedKey(must(ssh.NewPublicKey(curved.Public()))))
	for text, name := range map[string]string{
		key:                        "",
		key + " the build, a=b":    "the build, a=b",
		"# old\r" + key:            "",
		"ci@example.com " + key:    "ci@example.com",
		"a,*@b.org\t" + key + " x": "a,*@b.org",
		`"the build" ` + key:       `"the build"`,
		"# " + publicLine(theirs) + "\n\n" + other + "  " + key + " \n": "",
	} {
		signers, err := ParseSigners("signers", []byte(text))
		require.NoError(t, err, text)
		assert.Equal(t, Signers{id: {id, name, ed25519.PublicKey(ours[32:])}}, signers, text)
	}
}

func TestARestrictedOrUnreadableSignerIsRefused(t *testing.T) {
	key := publicLine(ours)
	refused := func(line, cause string) {
		_, err := ParseSigners("signers", []byte(publicLine(theirs)+"\n"+line))
		require.ErrorContains(t, err, "signers:2: "+cause, line)
		assert.NotContains(t, err.Error(), "AAAA")
	}
	for _, before := range []string{
		"cert-authority", "Restrict", "no-pty,pty", `from="10.0.0.1"`, `command="a b"`, `expiry-time="20200101"`, "@revoked", "*@a,!ci@a",
		"ci cert-authority", `ci namespaces="git"`, `ci  valid-before="20200101"`, `"the build" valid-after="20990101"`, "@revoked *",
	} {
		refused(before+" "+key, "the key has an option")
	}
	for _, line := range []string{key[:len(key)-4], key[len("ssh-ed25519 "):], "-----BEGIN OPENSSH PRIVATE KEY-----", "a b c " + key} {
		refused(line, "not an ssh public key")
	}
	_, err := ParseSigners("signers", []byte("# nobody\n"))
	assert.EqualError(t, err, "signers: no ssh-ed25519 public key in it")
}

func FuzzKeys(f *testing.F) {
	f.Add([]byte("ci " + publicLine(ours) + " comment\n# x\n"))
	f.Add(pem.EncodeToMemory(must(ssh.MarshalPrivateKey(ours, ""))))
	f.Fuzz(func(t *testing.T, text []byte) {
		signers, err := ParseSigners("signers", text)
		assert.Equal(t, err == nil, len(signers) > 0)
		if key, err := ParseKey(text); err == nil {
			assert.Nil(t, Verify(must(Sign(verdict(passed), key)), trusting(key), commit).Fault)
		}
	})
}
