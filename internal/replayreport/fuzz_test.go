package replayreport

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/propreport"
	"github.com/surety/surety/internal/result"
)

// FuzzAttributes reads a value as each thing that a test can tell the harness.
func FuzzAttributes(f *testing.F) {
	f.Add(Encode(sample()))
	f.Add(Encode(Failure{Model: "m", Kind: Divergence, Trace: "t", Message: "x\n  a.b\n    model: 1\n    code:  2"}))
	f.Add(Encode(History{Model: "m", Calls: 3, Overlapping: 1}))
	f.Add(propreport.Encode(result.Property{Sort: result.SortStateful, Cases: 3, Distinct: 2, Commands: 9}))
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := ParseReport(text); err == nil {
			require.True(t, 0 < r.Replayed && r.Replayed <= r.Transitions && r.Paths > 0)
			require.JSONEq(t, text, Encode(r))
		}
		if failure, err := ParseFailure(text); err == nil {
			require.JSONEq(t, text, Encode(failure))
			if fault := failure.Fault(); fault != nil {
				for _, d := range fault.Differences {
					require.Contains(t, failure.Message, d.Path+"\n    model: "+d.Model+"\n    code:  "+d.Code)
				}
			}
		}
		if h, err := ParseHistory(text); err == nil {
			require.Positive(t, h.Calls)
			require.JSONEq(t, text, Encode(h))
		}
		if p, err := propreport.Parse(text); err == nil {
			require.GreaterOrEqual(t, p.Cases, 2)
			require.JSONEq(t, text, propreport.Encode(p))
		}
	})
}
