package apalache_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/quint/internal/apalache"
)

// These transcripts were written from a description of Apalache's output. None was recorded.
const (
	length = 8

	banner       = "# APALACHE version: 0.62.4 | build: 7954daf\n"
	noError      = "The outcome is: NoError\n"
	upTo         = "Checker reports no error up to computation length 8\n"
	passLog      = banner + "State 0: checking\n" + noError + upTo + "EXITCODE: OK\n"
	violationLog = banner + "State 1: checking\nThe outcome is: Error\nEXITCODE: ERROR (12)\n"

	traceFile = "model.qnt.json/run1/violation1.itf.json"
	traceText = `{"#meta":{"format":"ITF"},"vars":["x"],"states":[{"#meta":{"index":0},"x":0},{"#meta":{"index":1},"x":{"#bigint":"9"}}]}`
)

type run struct {
	exit proc.Exit
	log  string
	out  fstest.MapFS
}

func passed() run { return run{log: passLog} }

func violated() run {
	return run{exit: proc.Exit{Code: 12}, log: violationLog}.wrote(traceFile, traceText)
}

func (r run) ended(exit proc.Exit) run { r.exit = exit; return r }
func (r run) logged(log string) run    { r.log = log; return r }
func (r run) edit(old, to string) run  { return r.logged(strings.ReplaceAll(r.log, old, to)) }

func (r run) wrote(name, content string) run {
	if r.out == nil {
		r.out = fstest.MapFS{}
	}
	r.out[name] = &fstest.MapFile{Data: []byte(content)}
	return r
}

func (r run) read() (apalache.Answer, error) {
	return apalache.Read(r.exit, strings.NewReader(r.log), r.out, length)
}

func TestTheTwoExactOutcomesAreRead(t *testing.T) {
	for _, ending := range []string{"\n", "\r\n", "      I@09:30:01.250\n"} {
		answer, err := passed().edit("\n", ending).read()
		require.NoError(t, err)
		assert.True(t, answer.NoError)
		assert.Nil(t, answer.Violation)

		answer, err = violated().edit("\n", ending).read()
		require.NoError(t, err)
		assert.False(t, answer.NoError)
		assert.Equal(t, "9", answer.Violation.States[1].Vars["x"].String())
	}
}

func TestEveryBadTwinIsNoAnswer(t *testing.T) {
	type twin struct {
		run  run
		want string
	}
	twins := []twin{
		{passed().ended(proc.Exit{Code: 12}), `has "The outcome is: NoError" where "The outcome is: Error" belongs`},
		{passed().edit("length 8", "length 7"), "length 7"},
		{passed().edit("length 8", "length 80"), "length 80"},
		{passed().edit("NoError", "NoErrors"), "NoErrors"},
		{passed().edit("NoError", "ExecutionsTooShort"), "ExecutionsTooShort"},
		{passed().edit("EXITCODE: OK", "EXITCODE: ERROR (255)"), "ERROR (255)"},
		{passed().edit(noError, `x = "The outcome is: NoError"`+"\n"), "x = "},
		{passed().edit(noError, noError+"The outcome is: Error\n"), `has "The outcome is: Error"`},
		{passed().edit(noError+upTo, upTo+noError), `has "Checker`},
		{passed().logged(passLog + strings.Repeat("x", 17<<20)), "too long"},
		{passed().wrote(traceFile, traceText), "reports no error, but it wrote"},
		{violated().ended(proc.Exit{}), `has "The outcome is: Error" where "The outcome is: NoError" belongs`},
		{violated().edit("is: Error", "is: Deadlock"), "Deadlock"},
		{violated().edit("is: Error", "is: RuntimeError"), "RuntimeError"},
		{violated().edit("(12)", "(120)"), "(120)"},
		{run{exit: proc.Exit{Code: 12}, log: violationLog}, "0 traces"},
		{violated().wrote("model.qnt.json/run2/violation1.itf.json", traceText), "2 traces"},
		{violated().wrote(traceFile, traceText[:len(traceText)-1]), "not valid"},
		{violated().wrote(traceFile, strings.Replace(traceText, `"x":0`, `"x":0,"x":1`, 1)), "not valid"},
		{violated().wrote(traceFile, `{"vars":["x"],"states":[]}`), "no states"},
	}
	for _, good := range []run{passed(), violated()} {
		twins = append(twins,
			twin{good.ended(proc.Exit{Code: 255}), "exit 255"},
			twin{good.ended(proc.Exit{Code: -1, Signal: "SIGKILL"}), "SIGKILL"},
			twin{good.ended(proc.Exit{Code: good.exit.Code, TimedOut: true}), "timed out"},
			twin{good.ended(proc.Exit{Code: good.exit.Code, Interrupted: true}), "interrupted"},
			twin{good.edit("0.62.4", "0.62.40"), "0.62.40"},
			twin{good.edit("7954daf", "7954dae"), "7954dae"},
			twin{good.logged(good.log + good.log), "where nothing belongs"},
		)
		for line := range strings.Lines(good.log) {
			if !strings.HasPrefix(line, "State") {
				twins = append(twins, twin{good.edit(line, ""), strings.TrimSpace(line) + `" belongs`})
			}
		}
		for cut := range len(good.log) - 1 {
			twins = append(twins, twin{good.logged(good.log[:cut]), "belongs"})
		}
	}
	for _, twin := range twins {
		answer, err := twin.run.read()
		require.ErrorContains(t, err, twin.want)
		assert.False(t, answer.NoError, twin.want)
		assert.Nil(t, answer.Violation, twin.want)
	}
}

func TestOnlyTheEndOfALogIsKept(t *testing.T) {
	answer, err := run{exit: proc.Exit{Code: 1}, log: strings.Repeat(strings.Repeat("x", 5000)+"\n", 100) + "out of memory\n"}.read()
	require.Error(t, err)
	assert.True(t, strings.HasSuffix(answer.Tail, "x\nout of memory"))
	assert.Less(t, len(answer.Tail), 10_000)
}
