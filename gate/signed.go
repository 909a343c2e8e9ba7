package gate

import (
	"io"
	"os"
	"strings"

	"github.com/surety/surety/gate/internal/attest"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/textfile"
)

// SignedVerdict is the judgement of an envelope that [Project.Sign] made.
type SignedVerdict struct {
	Outcome string   `json:"outcome"` // verified or rejected
	Reasons []string `json:"reasons"`
	Message string   `json:"message,omitempty"`
	// Statement is nil unless one of the signers signed it.
	Statement *Statement `json:"statement"`
}

// Statement is what a signer said.
type Statement struct {
	Result string `json:"result"` // PASSED, WARNED or FAILED
	Commit string `json:"commit"`
	// Config is the path of the project's surety.yaml in the commit.
	Config string `json:"config"`
	// PolicyFrom is empty if the commit was judged by its own rules alone.
	PolicyFrom string `json:"policyFrom"`
	// Key is the fingerprint of the signer's key, and Signer its principals or comment.
	Key    string `json:"key"`
	Signer string `json:"signer"`
	// Reasons blocked the verdict apart from any check.
	Reasons []string      `json:"reasons"`
	Checks  []SignedCheck `json:"checks"`
}

// SignedCheck is where a required check stood. Its Outcome is that of a [Standing].
type SignedCheck struct {
	Label   string   `json:"label"`
	Outcome string   `json:"outcome"`
	Reasons []string `json:"reasons"`
	// Receipts has the SHA-256 of the receipt of each attempt that was judged.
	Receipts     []string `json:"receipts"`
	WaiverReason string   `json:"waiverReason,omitempty"`
	WaiverAuthor string   `json:"waiverAuthor,omitempty"`
}

// VerifyVerdict judges whether the envelope in a file lets a commit, named in full, through. It reads
// that file and the file of the signers' public keys, and nothing else. The error is an [*InputError].
func VerifyVerdict(verdictFile, signersFile, commit string) (SignedVerdict, error) {
	if commit = strings.ToLower(commit); !receipt.IsCommit(commit) {
		return SignedVerdict{}, usage("--expected-sha takes all 40 or 64 hex digits of a commit")
	}
	text, err := textfile.Read(signersFile, keyLimit)
	if err != nil {
		return SignedVerdict{}, usage("--signers: %v", err)
	}
	signers, err := attest.ParseSigners(signersFile, text)
	if err != nil {
		return SignedVerdict{}, usage("%v", err)
	}
	envelope, err := readEnvelope(verdictFile)
	if err != nil {
		return SignedVerdict{}, usage("--verdict: %v", err)
	}
	j := attest.Verify(envelope, signers, commit)
	if j.Fault != nil {
		return SignedVerdict{Outcome: "rejected", Reasons: []string{string(j.Fault.Code)}, Message: j.Fault.Detail, Statement: viewStatement(j)}, nil
	}
	return SignedVerdict{Outcome: "verified", Statement: viewStatement(j)}, nil
}

func readEnvelope(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	envelope, err := io.ReadAll(io.LimitReader(file, attest.MaxBytes+1))
	if len(envelope) > attest.MaxBytes {
		return nil, attest.ErrTooLarge
	}
	return envelope, err
}

func viewStatement(j attest.Judgement) *Statement {
	v := j.Verdict
	if v == nil {
		return nil
	}
	s := Statement{
		Result: v.Result(), Commit: v.Commit, Config: v.Config, PolicyFrom: v.PolicyFrom,
		Key: j.Signer.Fingerprint, Signer: j.Signer.Name, Reasons: v.Reasons,
	}
	for _, c := range v.Checks {
		check := SignedCheck{Label: c.Label, Outcome: string(c.Outcome), Reasons: c.Reasons, Receipts: c.Receipts}
		if c.Waiver != nil {
			check.WaiverReason, check.WaiverAuthor = c.Waiver.Reason, c.Waiver.Author
		}
		s.Checks = append(s.Checks, check)
	}
	return &s
}
