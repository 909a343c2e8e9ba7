package trial

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surety/surety/mutants/internal/report"
)

// Verdict is what became of a mutant.
type Verdict struct {
	Status report.Status
	Reason string
	// Built says that it got a build of its own.
	Built               bool
	ReachedBy, KilledBy []string
}

func (c *court) verdict(s *subject) Verdict {
	v := Verdict{Built: slices.ContainsFunc(s.pairs, func(p *pair) bool { return p.state != untried && c.built(p) })}
	var doubts []string
	for _, p := range s.pairs {
		switch {
		case p.state == missed:
			continue
		case p.witness.unreliable != "":
			doubts = append(doubts, p.witness.String()+" also fails on clean source")
		case p.state == doubted:
			doubts = append(doubts, p.reason)
		case p.state == killed:
			v.KilledBy = append(v.KilledBy, p.witness.String())
		}
		v.ReachedBy = append(v.ReachedBy, p.witness.String())
	}
	slices.Sort(v.ReachedBy)
	slices.Sort(v.KilledBy)
	stalls, stillbirths := s.in(stalled), s.in(stillborn)
	switch {
	case len(v.KilledBy) > 0:
		v.Status, v.Reason = report.Killed, "killed by "+strings.Join(v.KilledBy, ", ")
	case len(stalls) > 0:
		v.Status, v.Reason = report.TimedOut, stalls[0].reason
	case len(stillbirths) > 0:
		v.Status, v.Reason = report.Unviable, stillbirths[0].reason
	case len(v.ReachedBy) == 0:
		v.Status, v.Reason = report.Uncovered, "no test reaches it"
	case len(doubts) > 0:
		v.Status, v.Reason = report.Survived, doubts[0]
	case len(v.ReachedBy) == 1:
		v.Status, v.Reason = report.Survived, v.ReachedBy[0]+" reaches it, and does not fail"
	default:
		v.Status, v.Reason = report.Survived, fmt.Sprintf("%d tests reach it, and none fails", len(v.ReachedBy))
	}
	return v
}
