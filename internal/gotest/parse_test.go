package gotest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/gotest"
)

// stream writes events of one package, each given as "ACTION" or "ACTION TEST".
func stream(events ...string) string {
	var b strings.Builder
	for _, event := range events {
		action, test, _ := strings.Cut(event, " ")
		fmt.Fprintf(&b, `{"Action":%q,"Package":"p","Test":%q}`+"\n", action, test)
	}
	return b.String()
}

func parse(text string) (gotest.Report, error) {
	var p gotest.Parser
	for len(text) > 0 {
		n, _ := p.Write([]byte(text[:min(len(text), 7)]))
		text = text[n:]
	}
	return p.Finish()
}

func TestATestsStatusComesFromItsOwnEvents(t *testing.T) {
	for want, streams := range map[gotest.Status][]string{
		gotest.Passed:     {stream("run T", "pass T", "pass"), stream("run T", "run T/a", "skip T/a", "run T/b", "pass T/b", "pass T", "pass")},
		gotest.Skipped:    {stream("run T", "skip T", "pass"), stream("run T", "run T/a", "run T/a/b", "skip T/a/b", "pass T/a", "pass T", "pass")},
		gotest.Failed:     {stream("run T", "fail T", "run T", "pass T", "fail"), stream("fail T", "fail")},
		gotest.Unfinished: {stream("run T", "fail"), stream("run T", "pass T", "run T", "fail")},
	} {
		for _, text := range streams {
			report, err := parse(text)
			require.NoError(t, err, text)
			assert.Equal(t, want, report.Packages[0].Test("T").Status, text)
		}
	}
}

func TestAFuzzTargetPassesOnlyIfItRanAnInput(t *testing.T) {
	const fuzzed = `{"Action":"output","Package":"p","Test":"Fuzz","Output":"fuzz: elapsed: 1s, execs: 9 (9/sec)\n"}` + "\n"
	for text, want := range map[string]gotest.Status{
		stream("run Fuzz", "pass Fuzz", "pass"):                                        gotest.Skipped,
		stream("run Fuzz", "run Fuzz/seed#0", "pass Fuzz/seed#0", "pass Fuzz", "pass"): gotest.Passed,
		stream("run Fuzz") + fuzzed + stream("pass Fuzz", "pass"):                      gotest.Passed,
	} {
		report, err := parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, report.Packages[0].Test("Fuzz").Status, text)
	}
}

func TestNoPrefixOfAStreamIsWhole(t *testing.T) {
	whole := stream("start", "run T", "pass T", "pass")
	for n := range len(whole) {
		_, err := parse(whole[:n])
		assert.ErrorIs(t, err, gotest.ErrCutShort, whole[:n])
	}
}

func TestALineThatIsNoEventIsRefused(t *testing.T) {
	for _, line := range []string{"ok  p 0.1s", "{}", `{"Action":"fail","Action":"pass"}`, `{"ACTION":"pass"}`} {
		_, err := parse(line + "\n" + stream("run T", "pass T", "pass"))
		assert.ErrorContains(t, err, "line 1 is not an event", line)
	}
	_, err := parse(strings.Repeat("x", 4<<20+1))
	assert.ErrorContains(t, err, "line limit of 4 MiB")
}

func TestBuildFailuresAndCachedPassesAreTold(t *testing.T) {
	report, err := parse(`{"Action":"build-fail","ImportPath":"q"}
{"Action":"fail","Package":"q","FailedBuild":"q"}
{"Action":"output","Package":"p","Output":"ok  \tp\t(cached)\n"}
` + stream("pass"))
	require.NoError(t, err)
	assert.Equal(t, []string{"q"}, report.BuildFailures)
	assert.True(t, report.Packages[0].BuildFailed)
	assert.True(t, report.Packages[1].Cached)
}
