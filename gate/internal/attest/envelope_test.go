package attest

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/ssh"

	"github.com/surety/surety/gate/internal/gatetest"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/reason"
)

var (
	ours, theirs = keyFrom(1), keyFrom(2)
	commit, sum  = strings.Repeat("c", 40), strings.Repeat("5", 64)

	passed  = Check{Label: "unit", Declaration: sum, Outcome: outcome.Pass, Receipts: []string{sum}}
	waived  = Check{Label: "e2e", Declaration: sum, Outcome: ready.Waived, Waiver: &Waiver{Reason: "Staging is <down> \u2028", Author: "ci"}}
	retried = Check{Label: "lint", Declaration: sum, Outcome: outcome.Pass, Receipts: []string{sum, sum[1:] + "6"}, Reasons: []string{"passed-after-failure"}}
)

func keyFrom(seed byte) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, ed25519.SeedSize))
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func publicLine(key ed25519.PrivateKey) string {
	return strings.TrimSpace(string(ssh.MarshalAuthorizedKey(must(ssh.NewPublicKey(key.Public())))))
}

func trusting(keys ...ed25519.PrivateKey) Signers {
	var text string
	for _, key := range keys {
		text += publicLine(key) + "\n"
	}
	return must(ParseSigners("signers", []byte(text)))
}

func verdict(checks ...Check) Verdict {
	return Verdict{Commit: commit, Config: "surety.yaml", ConfigDigest: sum, PolicyFrom: strings.Repeat("b", 40), Checks: checks}
}

func code(j Judgement) reason.Code {
	if j.Fault == nil {
		return ""
	}
	return j.Fault.Code
}

func TestOnlyAReadyVerdictVerifies(t *testing.T) {
	noBase, noReceipt, noWaiver := verdict(passed), passed, waived
	noBase.Reasons, noReceipt.Receipts, noWaiver.Waiver = []string{"no-required-checks"}, nil, nil
	failed := Check{Label: "x", Declaration: sum, Outcome: outcome.Fail, Receipts: []string{sum}}
	for result, verdicts := range map[string][]Verdict{
		Passed: {verdict(passed)},
		Warned: {verdict(waived), verdict(passed, waived)},
		Failed: {verdict(), noBase, verdict(noReceipt), verdict(noWaiver), verdict(failed), verdict(passed, waived, retried)},
	} {
		for _, v := range verdicts {
			j := Verify(must(Sign(v, ours)), trusting(theirs, ours), commit)
			require.Equal(t, &v, j.Verdict)
			assert.Equal(t, result, v.Result(), v)
			assert.Equal(t, map[string]reason.Code{Failed: reason.VerdictBlocked}[result], code(j), v)
		}
	}
}

func TestAnotherKeyOrCommitIsRejected(t *testing.T) {
	file := must(Sign(verdict(passed), ours))
	assert.Equal(t, reason.VerdictUnknownSigner, code(Verify(file, trusting(theirs), commit)))
	for _, other := range []string{"", commit[:12], commit[1:] + "d", commit + strings.Repeat("c", 24), verdict().PolicyFrom} {
		assert.Equal(t, reason.VerdictOtherCommit, code(Verify(file, trusting(ours), other)), other)
	}
	forged := must(unwrap(must(Sign(verdict(passed), theirs))))
	forged.keyID = must(unwrap(file)).keyID
	j := Verify(must(forged.encode()), trusting(ours, theirs), commit)
	assert.Equal(t, reason.VerdictBadSignature, code(j))
	assert.Nil(t, j.Verdict)
}

// The envelope is read here as DSSE's specification says, with none of the code that wrote it.
func TestSignatureIsOverThePAE(t *testing.T) {
	var e struct {
		PayloadType string
		Payload     []byte
		Signatures  []struct {
			KeyID string
			Sig   []byte
		}
	}
	require.NoError(t, json.Unmarshal(must(Sign(verdict(passed, waived, retried), ours)), &e))
	require.Len(t, e.Signatures, 1)
	assert.Equal(t, "application/vnd.in-toto+json", e.PayloadType)
	public := ours.Public().(ed25519.PublicKey)
	assert.True(t, ed25519.Verify(public, fmt.Appendf(nil, "DSSEv1 28 application/vnd.in-toto+json %d %s", len(e.Payload), e.Payload), e.Signatures[0].Sig))
	id := sha256.Sum256(append([]byte("\x00\x00\x00\x0bssh-ed25519\x00\x00\x00\x20"), public...))
	assert.Equal(t, "SHA256:"+base64.RawStdEncoding.EncodeToString(id[:]), e.Signatures[0].KeyID)
	assert.Contains(t, string(e.Payload), `"passedTests":["unit"],"warnedTests":["e2e"],"failedTests":["lint"]`)
}

func TestNoChangedByteVerifies(t *testing.T) {
	v, signers := verdict(passed), trusting(ours, theirs)
	file := must(Sign(v, ours))
	for !bytes.Contains(file, []byte(`==","signatures"`)) { // for slack bits in the payload too
		v.Config = "a" + v.Config
		file = must(Sign(v, ours))
	}
	require.Nil(t, Verify(file, signers, commit).Fault)
	rejects := func(at, end int, with ...byte) {
		if changed := slices.Concat(file[:at], with, file[end:]); !bytes.Equal(changed, file) {
			require.NotNil(t, Verify(changed, signers, commit).Fault, "%s", changed)
		}
	}
	for i, b := range file {
		rejects(i, i+1)
		rejects(i, len(file))
		for _, other := range []byte{b + 1, b ^ 0x20, b ^ 0x80, ' ', '\n', '-', '_', '='} {
			rejects(i, i+1, other)
		}
		for _, added := range []string{" ", `\n`} {
			rejects(i, i, []byte(added)...)
		}
		rejects(i, i+1, fmt.Appendf(nil, `\u%04x`, b)...)
		if next := file[min(i+1, len(file)-1)]; next == '=' || next == '\n' {
			for other := range 256 {
				rejects(i, i+1, byte(other))
			}
		}
	}
	rejects(len(file), len(file), '\n')
	rejects(len(file), len(file), file...)
	rejects(1, 1, []byte(`"payloadType":"application/vnd.in-toto+json",`)...)
	rejects(1, 1, []byte(`"note":"",`)...)
}

func TestASignedContradictionIsRejected(t *testing.T) {
	for _, c := range []struct {
		of       Verdict
		old, new string
	}{
		{verdict(passed, retried), `"FAILED"`, `"PASSED"`},
		{verdict(), `"FAILED"`, `"PASSED"`},
		{verdict(waived), `"WARNED"`, `"PASSED"`},
		{verdict(passed), `"PASSED"`, `"FAILED"`},
		{verdict(passed), `"result":"PASSED"`, `"result":"FAILED","result":"PASSED"`},
		{verdict(passed), `"failedTests":[]`, `"failedTests":["unit"]`},
		{verdict(passed), `"passedTests":["unit"]`, `"passedTests":["unit","e2e"]`},
		{verdict(passed), `"outcome":"pass"`, `"outcome":"fail"`},
		{verdict(passed), `receipt/unit`, `receipt/lint`},
		{verdict(passed), `"sha256":"5`, `"sha256":"`},
		{verdict(passed), `"subject":[`, `"subject":[{"name":"commit","digest":{"gitCommit":"` + verdict().PolicyFrom + `"}},`},
		{verdict(passed), `test-result/v0.1`, `test-result/v0.2`},
		{verdict(passed), `Statement/v1`, `Statement/v0.1`},
		{verdict(passed), `verdict/v1`, `verdict/v2`},
		{verdict(passed, waived), `e2e`, `unit`},
	} {
		payload := strings.ReplaceAll(string(must(c.of.encode())), c.old, c.new)
		assert.Equal(t, reason.VerdictInconsistent, code(Verify(must(seal([]byte(payload), ours)), trusting(ours), commit)), payload)
	}
}

func TestStatementsFollowTheirSchema(t *testing.T) {
	validate := gatetest.Schema(t, "verdict.v1.json")
	own := verdict()
	own.PolicyFrom, own.Reasons = "", []string{"no-required-checks"}
	for _, v := range []Verdict{own, verdict(passed), verdict(passed, waived, retried)} {
		payload := must(v.encode())
		require.NoError(t, validate(payload))
		for _, path := range gatetest.Paths(payload) {
			assert.Error(t, validate(gatetest.Apply(t, payload, gatetest.Edit{Path: path})), path)
		}
	}
}

func FuzzVerify(f *testing.F) {
	file, signers := must(Sign(verdict(passed, waived), ours)), trusting(ours)
	f.Add(file)
	f.Add(must(verdict(passed, retried).encode()))
	f.Fuzz(func(t *testing.T, data []byte) {
		assert.Equal(t, bytes.Equal(data, file), Verify(data, signers, commit).Fault == nil)
		if v, err := decode(data); err == nil {
			assert.Contains(t, string(data), `"result":"`+v.Result()+`"`)
		}
	})
}
