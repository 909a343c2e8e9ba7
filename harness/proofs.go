package harness

import (
	"slices"

	"github.com/surety/surety/harness/internal/proof"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

// proofs gives the planned results of a Lean project, all from one audit.
func (e *executor) proofs(p config.Proof) {
	p.Theorems = slices.DeleteFunc(slices.Clone(p.Theorems), func(t config.Theorem) bool { return !e.planned[p.ResultID(t)] })
	if len(p.Theorems) == 0 {
		return
	}
	var results []result.Result
	var files []string
	elapsed := e.onCore(func() { results, files = proof.Audit(e.ctx, e.config.Root, p) })
	outside := e.uncovered(files)
	for i := range results {
		results[i].Outside, results[i].Milliseconds = outside, elapsed/int64(len(results))
	}
	e.record(results...)
}
