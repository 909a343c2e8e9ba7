package attest

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/secure-systems-lab/go-securesystemslib/dsse"

	"github.com/surety/surety/gate/internal/reason"
)

const payloadType = "application/vnd.in-toto+json"

// MaxBytes bounds an envelope.
const MaxBytes = 16 << 20

// ErrTooLarge is the error for one beyond that.
var ErrTooLarge = fmt.Errorf("larger than the verdict limit of %d MiB", MaxBytes>>20)

// Sign returns the DSSE envelope of a verdict: one line of JSON.
func Sign(v Verdict, key ed25519.PrivateKey) ([]byte, error) {
	payload, err := v.encode()
	if err != nil {
		return nil, err
	}
	return seal(payload, key)
}

func seal(payload []byte, key ed25519.PrivateKey) ([]byte, error) {
	id, err := dsse.SHA256KeyID(key.Public())
	if err != nil {
		return nil, err
	}
	return signed{payload, ed25519.Sign(key, dsse.PAE(payloadType, payload)), id}.encode()
}

// signed is all that may vary in an envelope.
type signed struct {
	payload, signature []byte
	keyID              string
}

func (s signed) encode() ([]byte, error) {
	text := base64.StdEncoding.EncodeToString
	file, err := json.Marshal(dsse.Envelope{
		PayloadType: payloadType, Payload: text(s.payload), Signatures: []dsse.Signature{{KeyID: s.keyID, Sig: text(s.signature)}},
	})
	if err == nil && len(file) >= MaxBytes {
		err = ErrTooLarge
	}
	return append(file, '\n'), err
}

func unwrap(file []byte) (s signed, err error) {
	var e dsse.Envelope
	if json.Unmarshal(file, &e) != nil || len(e.Signatures) != 1 {
		return s, errors.New("not a DSSE envelope with one signature")
	}
	// Bad base64 fails the comparison.
	s.payload, _ = base64.StdEncoding.DecodeString(e.Payload)
	s.signature, _ = base64.StdEncoding.DecodeString(e.Signatures[0].Sig)
	s.keyID = e.Signatures[0].KeyID
	again, err := s.encode()
	if err == nil && !bytes.Equal(again, file) {
		err = errors.New("not byte for byte as `surety ready --sign` writes it; copy it without reformatting, and with its one final newline")
	}
	return s, err
}

// Judgement is what an envelope says of a commit. It lets the commit through if Fault is nil.
type Judgement struct {
	// Verdict is nil, and Signer zero, unless one of the signers made a sound statement.
	Verdict *Verdict
	Signer  Signer
	Fault   *reason.Error
}

// Verify judges an envelope. Nothing in the payload is read before its signature holds.
func Verify(file []byte, signers Signers, commit string) (j Judgement) {
	rejected := func(code reason.Code, detail string) Judgement {
		j.Fault = &reason.Error{Code: code, Detail: detail}
		return j
	}
	s, err := unwrap(file)
	if err != nil {
		return rejected(reason.VerdictMalformed, err.Error())
	}
	signer, known := signers[s.keyID]
	switch {
	case !known:
		return rejected(reason.VerdictUnknownSigner, fmt.Sprintf("the key that it names, %.60q, is not among the signers", s.keyID))
	case !ed25519.Verify(signer.key, dsse.PAE(payloadType, s.payload), s.signature):
		return rejected(reason.VerdictBadSignature, "the signature is not that of the statement by "+signer.Fingerprint)
	}
	v, err := decode(s.payload)
	if err != nil {
		return rejected(reason.VerdictInconsistent, err.Error())
	}
	switch j.Verdict, j.Signer = &v, signer; {
	case v.Commit != commit:
		return rejected(reason.VerdictOtherCommit, "it is about commit "+v.Commit+", not "+commit)
	case v.Result() == Failed:
		return rejected(reason.VerdictBlocked, "the verdict was blocked")
	}
	return j
}
