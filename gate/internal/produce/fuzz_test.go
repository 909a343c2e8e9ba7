package produce

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/outcome"
)

func FuzzJSON(f *testing.F) {
	f.Add(goodDocument)
	f.Add(`{"run":{"ok":true},"total":[{},"a"],"skipped":1,"cases":[{"id":"a","is":"ok"}]}`)
	judge := func(text string) outcome.Result {
		tally := newTally()
		tally.readJSON("stdout", strings.NewReader(text), *jsonSpec().JSON)
		return conclude(tally, 0, jsonSpec())
	}
	f.Fuzz(func(t *testing.T, text string) {
		if result := judge(text); brief(t, result) == "pass" {
			require.Positive(t, result.Tests.Passed)
			var said struct {
				Run map[string]jsontext.Value `json:"run"`
			}
			require.NoError(t, json.Unmarshal([]byte(text), &said))
			require.Equal(t, "true", string(said.Run["ok"]))
			require.NotEqual(t, outcome.Pass, judge(text+text).Outcome)
			require.NotEqual(t, outcome.Pass, judge(text[:strings.LastIndexByte(text, '}')]).Outcome)
		}
	})
}

func FuzzGoTest(f *testing.F) {
	const failure = `{"Action":"fail","Package":"p","Test":"TestA"}` + "\n"
	f.Add(`{"Action":"run","Package":"p","Test":"TestA"}
{"Action":"pass","Package":"p","Test":"TestA"}
{"Action":"output","Package":"p","Output":"ok  \tp\t0.1s\n"}
{"Action":"pass","Package":"p"}
`)
	judge := func(text string) outcome.Result {
		tally := newTally()
		tally.readGoTest("stdout", strings.NewReader(text))
		return conclude(tally, 0, goSpec())
	}
	f.Fuzz(func(t *testing.T, text string) {
		if result := judge(text); brief(t, result) == "pass" {
			require.Positive(t, result.Tests.Passed)
			for _, worse := range []string{failure + text, text + failure, text[:len(text)-1]} {
				require.NotEqual(t, outcome.Pass, judge(worse).Outcome)
			}
		}
	})
}

func FuzzGoFlags(f *testing.F) {
	f.Add(`-short=false '-ldflags=-s -w' --test.skip=X "`)
	f.Fuzz(func(t *testing.T, flags string) {
		require.Empty(t, undeclaredFilters(flags, flags))
		require.Contains(t, undeclaredFilters("-run=X "+flags, ""), "run")
	})
}
