package replay

import (
	"context"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/replayreport"
)

// Where these tests sleep or hang, synctest simulates the time.

func TestTheTimeoutIsForEachStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := onReset(func(testing.TB, *Step) { time.Sleep(59 * time.Second) })
		_, f := counterEngine(t, slow).conform(specOf(adding(1, 0, 0, 0)))
		assert.Nil(t, f)
	})
}

func TestAHangFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hang := func() { <-t.Context().Done() }
		for _, test := range []struct {
			tweak   tweak
			step    int
			message string
		}{
			{func(testing.TB, *Driver[counter], *counter) { hang() }, 0, "the step did not return within 5s"},
			{onReset(func(testing.TB, *Step) { hang() }), 2, "the step did not return within 5s"},
			{onReset(func(t testing.TB, _ *Step) { t.Cleanup(hang) }), 2, "a cleanup did not return within 5s"},
		} {
			_, f := counterEngine(t, test.tweak, StepTimeout(5*time.Second)).conform(specOf(adding(1, 0)))
			requireFailure(t, f, replayreport.Hang, test.step, test.message)
			assert.Contains(t, f.stack, "engine_test.go")
		}
	})
}

func TestTheFirstFailingTraceIsReportedEvenIfItFailsLast(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := counterEngine(t, onReset(func(t testing.TB, _ *Step) { t.Log("slow"); time.Sleep(time.Second) }))
		e.workers = 2
		first := withState(adding(0, 1), 2, counting(8))
		_, f := e.conform(specOf(first, withState(adding(1), 1, counting(9))))
		requireFailure(t, f, replayreport.Divergence, 2, "model: 8")
		assert.Equal(t, first, f.path.Trace)
		assert.Equal(t, "slow\n", f.log)
	})
}

func TestAFailureAfterItsTraceEndedIsNotLost(t *testing.T) {
	var earlier testing.TB
	_, f := counterEngine(t, func(t testing.TB, _ *Driver[counter], _ *counter) {
		if earlier != nil {
			earlier.Error("too late")
		}
		earlier = t
	}, Sequential()).conform(specOf(adding(1), adding(0)))
	requireFailure(t, f, replayreport.Setup, 0, "after its trace had ended: too late")
}

func TestWhatADriverSetsUpEndsWithItsTrace(t *testing.T) {
	const key = "REPLAY_TEST_VARIABLE"
	var dirs, cleaned []string
	_, f := counterEngine(t, func(t testing.TB, _ *Driver[counter], _ *counter) {
		assert.Empty(t, os.Getenv(key))
		assert.FileExists(t, "engine_test.go")
		assert.NoError(t, t.Context().Err())
		dirs = append(dirs, t.TempDir())
		t.Setenv(key, "set")
		t.Chdir(dirs[len(dirs)-1])
		assert.Equal(t, "set", os.Getenv(key))
		assert.NoError(t, os.WriteFile("file", nil, 0o600))
		assert.FileExists(t, dirs[len(dirs)-1]+"/file")
		t.Cleanup(func() { cleaned = append(cleaned, "outer") })
		t.Cleanup(func() {
			assert.ErrorIs(t, t.Context().Err(), context.Canceled)
			cleaned = append(cleaned, "inner")
		})
	}, Sequential()).conform(specOf(adding(1), adding(0)))
	require.Nil(t, f)
	assert.Equal(t, []string{"inner", "outer", "inner", "outer"}, cleaned)
	for _, dir := range dirs {
		assert.NoDirExists(t, dir)
	}
}

func TestOnlyTheEndOfALongLogIsKept(t *testing.T) {
	_, f := counterEngine(t, onReset(func(t testing.TB, _ *Step) {
		t.Log(strings.Repeat("x", 2*maxLog), "end")
		t.Fail()
	})).conform(specOf(adding(1, 0)))
	require.NotNil(t, f)
	assert.Len(t, f.log, maxLog)
	assert.True(t, strings.HasSuffix(f.log, "end\n"))
}
