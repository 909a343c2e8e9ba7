package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/gate"
)

func TestASignedVerdictShowsItsWaiversAndItsPolicy(t *testing.T) {
	s := gate.Statement{Result: "WARNED", Commit: "c0", Config: "surety.yaml", PolicyFrom: "b0", Key: "SHA256:k", Signer: "ci", Checks: []gate.SignedCheck{
		{Label: "unit", Outcome: "pass"}, {Label: "e2e", Outcome: "waived", WaiverAuthor: "ops", WaiverReason: "Down\npass     x"},
	}}
	text := func() string {
		var out strings.Builder
		printSignedVerdict(&out, gate.SignedVerdict{Outcome: "verified", Statement: &s})
		return out.String()
	}
	assert.Equal(t, `WARNED for surety.yaml in commit c0
signed by SHA256:k ci
made with --policy-from b0
pass     unit
waived   e2e; by ops: Down\npass     x

verified
`, text())
	s.PolicyFrom = ""
	assert.Contains(t, text(), "made without --policy-from")
}
