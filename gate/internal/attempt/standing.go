package attempt

import (
	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/store"
)

// Evidence judges an attempt's receipt and logs. The declaration already says where in the input the
// check runs, so which copy of the input it ran in does not matter.
func Evidence(s store.Store, check declared.Check, a *history.Attempt) decide.Judgement {
	check.Cwd = a.Cwd
	return s.Judge(a, check.Check)
}

// Chain reads a check's history. The error explains the result's Fault.
func Chain(s store.Store, check declared.Check) (known ready.Check, err error) {
	known = ready.Check{Declaration: check.Declaration(), Informational: check.Informational}
	if check.Fault != nil {
		known.Fault = check.Fault.Code
		return known, check.Fault
	}
	if known.Chain, err = s.Read(check.Subject()); err != nil {
		known.Fault = reason.HistoryDamaged
	}
	return known, err
}

// Gather reads all that the verdict needs of one check: its history, and its latest pass's evidence.
func Gather(s store.Store, check declared.Check) (ready.Check, error) {
	known, err := Chain(s, check)
	if err != nil {
		return known, err
	}
	if latest := known.Chain.Latest(); latest != nil && latest.State == history.Passed {
		known.Evidence = Evidence(s, check, latest)
	}
	return known, nil
}
