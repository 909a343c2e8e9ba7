package replay_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/replay"
)

type leaseState struct {
	Owner  string
	Token  int
	Writes []int
}

type leaseEvent = replay.Event[leaseState]

// inLeaseProject moves the test to a project that has the lease model, and returns its output folder.
func inLeaseProject(t *testing.T) string {
	model, err := os.ReadFile("../quint/testdata/lease.qnt")
	require.NoError(t, err)
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("lease.qnt", model, 0o600))
	require.NoError(t, os.WriteFile("surety.yaml", []byte("models: [{name: lease, file: lease.qnt, ci: {main: lease_small}}]"), 0o600))
	out := filepath.Join(t.TempDir(), "out")
	t.Setenv(replayreport.EnvOut, out)
	return out
}

func by(action, worker string) leaseEvent {
	return leaseEvent{Action: action, Picks: replay.Picks{"w": worker}}
}

func refused(e leaseEvent) leaseEvent {
	e.Refused = true
	return e
}

func seeing(e leaseEvent, state leaseState) leaseEvent {
	e.State = &state
	return e
}

// wrote is a write of which the code says only whether it landed.
func wrote(worker string, landed bool) leaseEvent {
	e := by("write", worker)
	e.Note = fmt.Sprint("landed ", landed)
	e.Fits = func(before, after leaseState) bool { return landed == (len(after.Writes) > len(before.Writes)) }
	return e
}

// probe is a test whose failure is looked at.
type probe struct {
	testing.TB
	log      string
	attrs    map[string]string
	cleanups []func()
}

func (p *probe) Attr(key, value string) { p.attrs[key] = value }
func (p *probe) Cleanup(f func())       { p.cleanups = append(p.cleanups, f) }
func (p *probe) Failed() bool           { return p.log != "" }
func (p *probe) Error(args ...any)      { p.log += fmt.Sprintln(args...) }
func (p *probe) Fatal(args ...any)      { p.Error(args...); runtime.Goexit() }

func probed(t *testing.T, body func(testing.TB)) *probe {
	p := &probe{TB: t, attrs: map[string]string{}}
	var part sync.WaitGroup
	part.Go(func() { body(p) })
	part.Wait()
	for _, cleanup := range slices.Backward(p.cleanups) {
		part.Go(cleanup)
		part.Wait()
	}
	return p
}

func (p *probe) requireFailure(t *testing.T, kind replayreport.Kind, text string) {
	t.Helper()
	require.Contains(t, p.log, text)
	f, err := replayreport.ParseFailure(p.attrs[replayreport.KeyFailure])
	require.NoError(t, err)
	assert.Equal(t, kind, f.Kind, p.log)
	assert.NotContains(t, p.attrs, replayreport.KeyHistory)
}

func TestJudgeSaysWhereTheModelCannotFollow(t *testing.T) {
	inLeaseProject(t)
	spec := replay.Open[leaseState](t, "lease", "")
	taken, expired, someone := by("acquire", "a"), leaseEvent{Action: "expire"}, leaseEvent{Action: "acquire"}
	passedOn := []leaseEvent{taken, expired, by("acquire", "b")}
	for said, c := range map[string]struct {
		before    []leaseEvent
		good, bad leaseEvent
	}{
		"it allowed:\n  write(w = \"a\") -> writes = [] (code: [1])": {
			passedOn, seeing(by("write", "a"), leaseState{"b", 2, nil}), seeing(by("write", "a"), leaseState{"b", 2, []int{1}}),
		},
		"write(w = \"a\"): landed true\nthe model was in:\n  owner = \"b\", token = 2, writes = []":  {passedOn, wrote("a", false), wrote("a", true)},
		"only other picks:\n  release(w = \"a\")":                                                    {[]leaseEvent{taken}, by("release", "a"), by("release", "b")},
		"only other actions:\n  expire, pause, release, write":                                       {[]leaseEvent{taken}, refused(by("acquire", "b")), by("acquire", "b")},
		"refused\nthe model was in:\n  owner = \"\", token = 0, writes = []\nit allowed:\n  acquire": {nil, refused(by("write", "a")), refused(taken)},
		"the refusal -> token = 1 (code: 2)": {
			[]leaseEvent{taken}, seeing(refused(taken), leaseState{"a", 1, nil}), seeing(refused(taken), leaseState{"a", 2, nil}),
		},
		// Who acquired is open until the write, and is then settled.
		"a look -> {Owner:a": {
			[]leaseEvent{someone, by("write", "b")}, leaseEvent{State: &leaseState{"b", 1, []int{1}}}, leaseEvent{State: &leaseState{"a", 1, []int{1}}},
		},
	} {
		require.NoError(t, spec.Judge(append(slices.Clip(c.before), c.good)), said)
		err := spec.Judge(append(slices.Clip(c.before), c.bad, expired))
		divergence, ok := errors.AsType[*replay.DivergenceError](err)
		require.True(t, ok, "%s: %v", said, err)
		assert.Equal(t, len(c.before), divergence.Index)
		assert.ErrorContains(t, err, said)
	}
}

func TestJudgeTakesLargerConstantsFromAnotherMain(t *testing.T) {
	inLeaseProject(t)
	run := slices.Repeat([]leaseEvent{by("acquire", "a"), by("release", "a")}, 6)
	assert.ErrorContains(t, replay.Open[leaseState](t, "lease", "").Judge(run), "cannot follow event 6")
	assert.NoError(t, replay.Open[leaseState](t, "lease", "lease_large").Judge(run))

	probed(t, func(t testing.TB) { replay.Open[leaseState](t, "lease", "lease_huge") }).requireFailure(t, replayreport.Setup, "lease_huge")
	probed(t, func(t testing.TB) { replay.Open[leaseState](t, "leash", "") }).requireFailure(t, replayreport.Setup, `no model "leash"`)
	probed(t, func(t testing.TB) { replay.Open[struct{ Tokens int }](t, "lease", "") }).requireFailure(t, replayreport.Setup, "no variable Tokens")
}

func TestAMistakenRunIsNeitherAPassNorADivergence(t *testing.T) {
	inLeaseProject(t)
	spec := replay.Open[leaseState](t, "lease", "")
	for said, run := range map[string][]leaseEvent{
		"no events":             nil,
		"needs State or Fits":   {{}},
		`no action "aquire"`:    {refused(by("aquire", "a"))}, //nolint:misspell // the mistake under test
		`records no pick "who"`: {{Action: "acquire", Picks: replay.Picks{"who": "a"}, Refused: true}},
		`pick "w": `:            {{Action: "acquire", Picks: replay.Picks{"w": 1}, Refused: true}},
		`pick "w" has no value`: {{Action: "acquire", Picks: replay.Picks{"w": nil}, Refused: true}},
		"no picks or refusal":   {{State: &leaseState{}, Refused: true}},
	} {
		err := spec.Judge(run)
		require.ErrorContains(t, err, said)
		assert.NotErrorAs(t, err, new(*replay.DivergenceError), said)
	}
}
