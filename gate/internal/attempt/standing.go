package attempt

import (
	"cmp"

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

// Gather reads all that the verdict needs of one check: its history, and its latest passes' evidence.
func Gather(s store.Store, check declared.Check) (ready.Check, error) {
	known, err := Chain(s, check)
	if err != nil {
		return known, err
	}
	if latest := known.Chain.Latest(); latest != nil && latest.State == history.Passed {
		known.Evidence = Evidence(s, check, latest)
	}
	known.Imported = Imported(s, check, known)
	return known, nil
}

// Imported judges the evidence of each imported origin's latest attempt, if that is a pass that may
// count. Only a declaration says where in the input an attempt ran: under any other than the check's,
// it is held to the check's own working directory.
func Imported(s store.Store, check declared.Check, known ready.Check) map[*history.Attempt]decide.Judgement {
	judged := map[*history.Attempt]decide.Judgement{}
	for _, a := range known.Chain.Voices(known.Declaration) {
		switch {
		case !a.Imported || a.State != history.Passed:
		case a.Declaration == cmp.Or(known.Declaration, check.Declaration()):
			judged[a] = Evidence(s, check, a)
		default:
			judged[a] = s.Judge(a, check.Check)
		}
	}
	return judged
}
