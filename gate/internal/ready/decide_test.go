package ready_test

import (
	"math/rand"
	"slices"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"
	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/seeds"
)

// entry is a waiver, or an attempt in some state. An old one is under an earlier declaration.
type entry struct {
	state history.State
	old   bool
}

const waiver history.State = "waiver"

// story is what happened to one check, in the order that it began.
type story struct {
	entries                        []entry
	damaged, intact, informational bool
}

type project struct {
	stories []story
	policy  ready.Policy
}

func genProject(p *gopter.GenParameters) *gopter.GenResult {
	oneIn := func(n int) bool { return p.Rng.Intn(n) == 0 }
	drawn := project{policy: ready.Policy{BlockPassAfterFailure: oneIn(2), BlockWaivers: oneIn(3)}}
	for range p.Rng.Intn(4) {
		s := story{damaged: oneIn(12), intact: !oneIn(8), informational: oneIn(4)}
		for range p.Rng.Intn(5) {
			s.entries = append(s.entries, entry{state: drawState(p.Rng), old: oneIn(8)})
		}
		drawn.stories = append(drawn.stories, s)
	}
	return gopter.NewGenResult(drawn, gopter.NoShrinker)
}

// drawState favours passes, so that ready is common.
func drawState(r *rand.Rand) history.State {
	states := append(slices.Repeat([]history.State{history.Passed, history.Passed, waiver}, 5), "",
		history.Running, history.Failed, history.Error, history.TimedOut, history.Cancelled, history.Refused, history.Lost)
	return states[r.Intn(len(states))]
}

func (s story) check() ready.Check {
	check := ready.Check{Declaration: "now", Informational: s.informational, Chain: &history.Chain{}}
	check.Evidence = decide.Judgement{Status: decide.Rejected, Reasons: []reason.Code{reason.ReceiptAltered}}
	if s.intact {
		check.Evidence = decide.Judgement{Status: decide.Verified}
	}
	for i, e := range s.entries {
		declaration := map[bool]string{false: "now", true: "old"}[e.old]
		if e.state == waiver {
			check.Chain.Waivers = append(check.Chain.Waivers, history.Waiver{Waive: history.Waive{Declaration: declaration}, Sequence: i + 1})
		} else {
			check.Chain.Attempts = append(check.Chain.Attempts, &history.Attempt{Start: history.Start{Declaration: declaration}, State: e.state, Began: i + 1})
		}
	}
	if s.damaged {
		check.Chain, check.Fault = nil, reason.HistoryDamaged
	}
	return check
}

// letsThrough tells the story forwards, where Decide looks back from its end.
func (s story) letsThrough(policy ready.Policy) bool {
	var passed, waived, live, failed bool
	for _, e := range s.entries {
		if e.state == waiver {
			waived = waived || !e.old
			continue
		}
		passed, waived = e.state == history.Passed && !e.old && s.intact, false
		live = live || e.state == history.Running
		failed = failed || e.state == history.Failed || e.state == history.Error || e.state == history.TimedOut
	}
	if s.damaged || live {
		return false
	}
	return (waived && !policy.BlockWaivers) || (passed && (!failed || !policy.BlockPassAfterFailure))
}

func (p project) decide() ready.Verdict {
	var checks []ready.Check
	for _, s := range p.stories {
		checks = append(checks, s.check())
	}
	return ready.Decide(checks, p.policy)
}

func (p project) required() []story {
	return slices.DeleteFunc(slices.Clone(p.stories), func(s story) bool { return s.informational })
}

func TestDecide(t *testing.T) {
	for name, holds := range map[string]func(project, ready.Verdict) bool{
		"ready exactly if some checks are required and all let it through": func(p project, v ready.Verdict) bool {
			blocks := func(s story) bool { return !s.letsThrough(p.policy) }
			return v.Ready == (len(p.required()) > 0 && !slices.ContainsFunc(p.required(), blocks))
		},
		"informational checks change nothing": func(p project, v ready.Verdict) bool {
			without := project{p.required(), p.policy}.decide()
			return v.Ready == without.Ready && v.Finding == without.Finding
		},
		"every check is shown, with a reason exactly if it falls short": func(p project, v ready.Verdict) bool {
			return len(v.Checks) == len(p.stories) && !slices.ContainsFunc(v.Checks, func(s ready.Standing) bool {
				return s.Outcome == "" || s.Satisfied != (len(s.Reasons) == 0)
			})
		},
		"a policy only ever blocks": func(p project, v ready.Verdict) bool {
			return !v.Ready || project{stories: p.stories}.decide().Ready
		},
		"a finding is never ready": func(_ project, v ready.Verdict) bool { return !v.Finding || !v.Ready },
	} {
		t.Run(name, func(t *testing.T) {
			verdicts := map[bool]int{}
			seeds.Check(t, prop.ForAll(func(p project) bool {
				v := p.decide()
				verdicts[v.Ready]++
				return holds(p, v)
			}, genProject), seeds.Cases(5000))
			assert.Greater(t, min(verdicts[true], verdicts[false]), 500)
		})
	}
}

func TestAPassAfterATimeoutIsAPassAfterAFailure(t *testing.T) {
	retried := story{entries: []entry{{state: history.TimedOut}, {state: history.Passed}}, intact: true}
	v := project{[]story{retried}, ready.Policy{BlockPassAfterFailure: true}}.decide()
	assert.False(t, v.Ready)
	assert.Equal(t, []reason.Code{reason.PassedAfterFailure}, v.Checks[0].Reasons)
}
