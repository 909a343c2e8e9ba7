package ready

import (
	"maps"
	"slices"

	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/reason"
)

// Rules are what one version of a config declares. Those of a config that is gone are the zero value.
type Rules struct {
	Checks []Declared
	Policy Policy
	// GrantsWaivers says that waivers are allowed in so many words, and not by default.
	GrantsWaivers bool
}

// Declared is a check, bound to the input as its own config declares it.
type Declared struct {
	Check
	Label string
	// Keys holds the value of each key but `informational`, spelled so that equal means the same.
	Keys map[string]string
}

// Changed is the outcome of a required check that the change does not keep as it was.
const Changed outcome.Outcome = "changed"

// OthersOutputs stands among the keys that differ if a check reads the same, and yet is bound otherwise.
const OthersOutputs = "outputs of other checks"

// Inherited is a verdict under the rules of a base.
type Inherited struct {
	Verdict
	// Origins has an entry for each of the verdict's checks.
	Origins []Origin
}

// Origin says whose declaration a standing is about.
type Origin struct {
	// Index is into the base's checks if Base is set, and otherwise into the change's.
	Base  bool
	Index int
	// Differs names the keys in which the change departs from the base.
	Differs []string
}

// Inherit decides for a change that may add to the rules of its base, and take nothing from them.
// The standings are of the change's checks, in order, and then of the required ones that it removed.
func Inherit(base, change Rules) Inherited {
	demands := func(d Declared) bool { return !d.Informational }
	var v Inherited
	var checks []Check
	loosened := map[int][]reason.Code{}
	add := func(check Check, origin Origin, how ...reason.Code) {
		if len(how) > 0 {
			loosened[len(checks)] = how
		}
		checks, v.Origins = append(checks, check), append(v.Origins, origin)
	}
	for i, now := range change.Checks {
		at := slices.IndexFunc(base.Checks, func(was Declared) bool { return was.Label == now.Label && demands(was) })
		if at < 0 {
			add(now.Check, Origin{Index: i})
			continue
		}
		differs, how := compare(base.Checks[at], now)
		add(base.Checks[at].Check, Origin{Base: true, Index: at, Differs: differs}, how...)
	}
	for i, was := range base.Checks {
		if demands(was) && !slices.ContainsFunc(change.Checks, func(now Declared) bool { return now.Label == was.Label }) {
			add(was.Check, Origin{Base: true, Index: i}, reason.CheckRemoved)
		}
	}

	v.Verdict = Decide(checks, stricter(base, change))
	for i, how := range loosened {
		v.Checks[i], v.Ready, v.Finding = unsatisfied(Changed, how...), false, true
	}
	if !slices.ContainsFunc(base.Checks, demands) {
		v.Ready, v.Reasons = false, []reason.Code{reason.NoRequiredChecks}
	}
	return v
}

func stricter(base, change Rules) Policy {
	return Policy{
		BlockPassAfterFailure: base.Policy.BlockPassAfterFailure || change.Policy.BlockPassAfterFailure,
		BlockWaivers:          !base.GrantsWaivers || base.Policy.BlockWaivers || change.Policy.BlockWaivers,
	}
}

// compare says in what a required check differs now. Nobody can tell whether another command is a
// weaker one, so every difference counts.
func compare(was, now Declared) (keys []string, how []reason.Code) {
	all := slices.AppendSeq(slices.Collect(maps.Keys(was.Keys)), maps.Keys(now.Keys))
	slices.Sort(all)
	keys = slices.DeleteFunc(slices.Compact(all), func(key string) bool { return was.Keys[key] == now.Keys[key] })
	if len(keys) == 0 && was.Declaration != now.Declaration {
		keys = []string{OthersOutputs}
	}
	if len(keys) > 0 {
		how = append(how, reason.CheckRedeclared)
	}
	if now.Informational {
		keys, how = append(keys, "informational"), append(how, reason.CheckNotRequired)
	}
	return keys, how
}
