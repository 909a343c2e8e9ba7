package ready_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/reason"
)

func TestAChangeOnlyAddsToTheRulesOfItsBase(t *testing.T) {
	declare := func(label string, states ...history.State) ready.Declared {
		return ready.Declared{Check: told(states...).check(), Label: label, Keys: map[string]string{"run": "test"}}
	}
	rules := func(checks ...ready.Declared) ready.Rules { return ready.Rules{Checks: checks} }
	with := func(r ready.Rules, grants bool, p ready.Policy) ready.Rules {
		r.GrantsWaivers, r.Policy = grants, p
		return r
	}
	unit, lint := declare("unit", history.Passed), declare("lint", history.Passed)
	optional, edited, rebound := unit, unit, unit
	optional.Informational, edited.Keys, rebound.Declaration = true, map[string]string{"run": "true", "env": "x"}, "another"
	waived, retried := rules(declare("unit", waiver)), rules(declare("unit", history.Failed, history.Passed))
	granted, noRetry := with(waived, true, ready.Policy{}), with(retried, false, ready.Policy{BlockPassAfterFailure: true})
	type codes = []reason.Code
	for name, c := range map[string]struct {
		base, change ready.Rules
		reasons      codes
		differs      []string
		finding      bool
	}{
		"reordered":         {base: rules(unit, lint), change: rules(lint, unit)},
		"dropped optional":  {base: rules(optional, lint), change: rules(lint)},
		"made required":     {base: rules(optional, lint), change: rules(edited, lint)},
		"added":             {rules(unit), rules(unit, declare("e2e")), codes{reason.NoAttempt}, nil, false},
		"removed":           {rules(unit, lint), rules(lint), codes{reason.CheckRemoved}, nil, true},
		"config gone":       {rules(unit), ready.Rules{}, codes{reason.CheckRemoved}, nil, true},
		"made optional":     {rules(unit, lint), rules(optional, lint), codes{reason.CheckNotRequired}, []string{"informational"}, true},
		"edited":            {rules(unit), rules(edited), codes{reason.CheckRedeclared}, []string{"env", "run"}, true},
		"edited and waived": {granted, rules(edited), codes{reason.CheckRedeclared}, []string{"env", "run"}, true},
		"bound otherwise":   {rules(unit), rules(rebound), codes{reason.CheckRedeclared}, []string{ready.OthersOutputs}, true},
		"nothing required":  {rules(optional), rules(unit), codes{reason.NoRequiredChecks}, nil, false},
		"waiver granted":    {base: granted, change: waived},
		"waiver by default": {waived, granted, codes{reason.NoAttempt, reason.WaiverNotAllowed}, nil, false},
		"waiver withdrawn":  {granted, with(waived, false, ready.Policy{BlockWaivers: true}), codes{reason.NoAttempt, reason.WaiverNotAllowed}, nil, false},
		"retry allowed":     {base: retried, change: retried},
		"retry by the base": {noRetry, retried, codes{reason.PassedAfterFailure}, nil, true},
		"retry by itself":   {retried, noRetry, codes{reason.PassedAfterFailure}, nil, true},
	} {
		v := ready.Inherit(c.base, c.change)
		reasons, differs := v.Reasons, []string(nil)
		for i, s := range v.Checks {
			reasons, differs = append(reasons, s.Reasons...), append(differs, v.Origins[i].Differs...)
		}
		assert.Equal(t, c.reasons == nil, v.Ready, name)
		assert.Equal(t, c.reasons, reasons, name)
		assert.Equal(t, c.differs, differs, name)
		assert.Equal(t, c.finding, v.Finding, name)
	}
}
