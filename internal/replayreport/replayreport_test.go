package replayreport

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func sample() Report {
	return Report{
		Model: "m", Digest: "d", Profile: "ci", Seed: "1", Transitions: 20, Replayed: 20, Initial: 1, Paths: 15, Steps: 30,
		Actions: map[string]int{"add": 30}, Counterexamples: 1, Uncompared: []string{"ghost"},
	}
}

func TestOnlyAWholeReportOfWorkIsRead(t *testing.T) {
	text := Encode(sample())
	got, err := ParseReport(text)
	require.NoError(t, err)
	assert.Equal(t, sample(), got)

	for _, test := range []struct{ old, edited, cause string }{
		{`"subset":false,`, ``, "missing or null"},
		{`"subset":false`, `"subset":null`, "missing or null"},
		{`"subset":false`, `"subset":true,"subset":false`, "duplicate"},
		{`"subset":false`, `"subset":false,"extra":1`, "unknown"},
		{`"digest":"d"`, `"digest":""`, "no model, digest or profile"},
		{`"paths":15`, `"paths":0`, "impossible counts"},
		{`"initial":1`, `"initial":0`, "impossible counts"},
		{`"steps":30`, `"steps":19`, "impossible counts"},
		{`"replayed":20`, `"replayed":21`, "impossible counts"},
		{`"steps":30`, `"steps":0`, "impossible counts"},
	} {
		_, err := ParseReport(strings.Replace(text, test.old, test.edited, 1))
		require.ErrorContains(t, err, test.cause, test.edited)
	}
}

func TestAFailureNeedsAKnownKind(t *testing.T) {
	want := Failure{Model: "m", Kind: Divergence, Message: "two\nlines", Trace: "t", Command: "c", Step: 2}
	assert.NotContains(t, Encode(want), "\n")
	got, err := ParseFailure(Encode(want))
	require.NoError(t, err)
	assert.Equal(t, want, got)

	_, err = ParseFailure(Encode(Failure{Model: "m"}))
	require.ErrorContains(t, err, `unknown kind ""`)
}

func TestLongValuesAreShortenedToFit(t *testing.T) {
	assert.Equal(t, sample(), sample().Shortened())
	long := sample()
	long.Uncompared = nil
	for i := range 400 {
		name := fmt.Sprintf("aRatherLongName%d", i)
		long.Actions[name], long.Uncompared = 1, append(long.Uncompared, name)
	}
	text := Encode(long.Shortened())
	assert.LessOrEqual(t, len(text), maxEncoded)
	report, err := ParseReport(text)
	require.NoError(t, err)
	assert.Equal(t, append(long.Uncompared[:100:100], "300 more"), report.Uncompared)

	failure := Failure{Kind: Panic, Message: strings.Repeat("é\n", 9000), Command: "c"}.Shortened()
	assert.LessOrEqual(t, len(Encode(failure)), maxEncoded)
	assert.Equal(t, "c", failure.Command)
}
