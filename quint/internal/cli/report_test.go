package cli

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/proc"
)

const okReport = `{"stage":"running","status":"ok","errors":[]}`

func TestOnlyAFinishedCallHasAReport(t *testing.T) {
	for name, out := range map[string]Output{
		"timed out":     {Exit: proc.Exit{TimedOut: true}, Report: []byte(okReport)},
		"interrupted":   {Exit: proc.Exit{Interrupted: true}, Report: []byte(okReport)},
		"signalled":     {Exit: proc.Exit{Code: -1, Signal: "SIGKILL"}, Report: []byte(okReport)},
		"another code":  {Exit: proc.Exit{Code: 134}, Report: []byte(okReport)},
		"no report":     {},
		"empty":         {Report: []byte("{}")},
		"cut short":     {Report: []byte(okReport[:35])},
		"duplicate key": {Report: []byte(`{"stage":"running","status":"violation","status":"ok"}`)},
	} {
		_, err := out.Read("/")
		assert.Error(t, err, name)
	}
}

func TestClean(t *testing.T) {
	const problem = `{"stage":"running","errors":[{"explanation":"no\n  good","locs":[{"source":"/copy/a/m.qnt","start":{"line":0,"col":4}}]}]}`
	read := func(code int, text string) Report {
		report, err := Output{Exit: proc.Exit{Code: code}, Report: []byte(text)}.Read("/copy")
		require.NoError(t, err)
		return report
	}
	assert.True(t, read(0, okReport).Clean)
	assert.False(t, read(1, okReport).Clean)
	assert.False(t, read(0, problem).Clean)
	assert.EqualError(t, read(1, problem).Err(), "a/m.qnt:1:5: no good")
}

func TestTheBackendIsNeverLeftToQuint(t *testing.T) {
	for _, command := range []string{"run", "test"} {
		assert.Contains(t, Call{Args: []string{command}, Console: true}.args(""), "--backend=typescript")
	}
}

func TestANoBreakSpaceIsNamed(t *testing.T) {
	problem := Problem{Explanation: "token recognition error at: '\u00a0'"}
	assert.Equal(t, "token recognition error at: a no-break space (U+00A0)", problem.String())
}

func TestATypeErrorIsSaidOnce(t *testing.T) {
	problem := Problem{Explanation: "[QNT000] Couldn't unify bool and int\nTrying to unify bool and int\nTrying to unify (_t1, _t1) => bool and (bool, int) => _t2\n"}
	assert.Equal(t, "[QNT000] Couldn't unify bool and int", problem.String())
}
