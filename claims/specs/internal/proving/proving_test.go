package proving

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims/specs/internal/prooffile"
	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/config"
)

func TestOnlyFailingTestsExplainAnAttempt(t *testing.T) {
	for _, c := range []struct {
		state, reasons string
		exit, failures int
		believed       bool
	}{
		{"passed", "", 0, 0, true},
		{"failed", "tests-failed", 1, 1, true},
		{"failed", "tests-failed", 0, 1, true},
		{"failed", "finding-exit-code", 1, 1, true},
		{"error", "undeclared-exit-code", 2, 1, true},
		{"error", "no-tests", 0, 0, true},
		{"failed", "tests-failed", 1, 0, false},
		{"failed", "finding-exit-code", 1, 0, false},
		{"error", "undeclared-exit-code", 2, 0, false},
		{"error", "undeclared-exit-code", 137, 1, false},
		{"error", "no-tests undeclared-exit-code", 2, 0, false},
		{"failed", "tests-failed build-failed", 1, 1, false},
		{"failed", "tests-failed tests-cached", 1, 1, false},
		{"failed", "tests-failed tracked-input-changed", 1, 1, false},
		{"error", "output-cut-short", 0, 1, false},
		{"timed-out", "timed-out", 0, 1, false},
		{"cancelled", "tests-failed", 0, 1, false},
		{"failed", "", 1, 1, false},
		{"", "", 0, 1, false},
	} {
		a := gate.Attempt{State: c.state, Reasons: strings.Fields(c.reasons), ExitCode: &c.exit}
		assert.Equal(t, c.believed, len(disbelief(a, c.failures)) == 0, c)
	}
}

func TestATestOfTwoChecksFailsIfEitherDid(t *testing.T) {
	proof := func(status string) Proof {
		return Proof{Entry: prooffile.Entry{Feature: "cart", TestName: "empty", Status: status}}
	}
	for _, statuses := range [][]string{{"pass", "fail"}, {"fail", "pass"}} {
		var run Run
		for _, status := range statuses {
			run.join([]Proof{proof(status)})
		}
		assert.Equal(t, []Proof{proof("fail")}, run.Proofs, statuses)
	}
	var run Run
	run.join([]Proof{proof("pass"), proof("pass")})
	assert.Len(t, run.Proofs, 2, "namesakes in one source stay, as they do in other tools' vhashes")
}

func TestLabelsStayApartFromTheProjects(t *testing.T) {
	long := strings.Repeat("x", maxLabel-1)
	checks, err := Choose(&config.Config{Checks: []config.Check{{Label: long + "a"}, {Label: long + "b"}}}, "/shop", Command{})
	require.NoError(t, err)
	require.Len(t, checks.labels, 2)
	assert.NotEqual(t, checks.labels[0], checks.labels[1])
	assert.Len(t, checks.labels[0], maxLabel)

	_, err = Choose(&config.Config{Checks: []config.Check{{Label: "unit"}, {Label: "specs.unit"}}}, "/shop", Command{})
	require.ErrorContains(t, err, `the label "specs.unit" is needed`)
}

func TestACopyCannotRunTheProofsAgain(t *testing.T) {
	checks, err := Choose(&config.Config{Root: "/copy"}, "/shop", Command{})
	require.NoError(t, err)
	t.Setenv(envWithin, string(checks.named(checks.labels[0]).Env[envWithin]))
	for root, want := range map[string]error{"/shop": errRecursive, "/copy": errRecursive, "/fixture": nil} {
		_, err := Choose(&config.Config{Root: root}, root, Command{})
		assert.Equal(t, want, err, root)
	}
}
