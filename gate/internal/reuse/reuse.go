// Package reuse decides, purely, whether an earlier result may stand for a new run. Anything
// unknown or different means that it may not.
package reuse

import (
	"maps"
	"slices"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/internal/digest"
)

// The fields that every context has. The others are named by a prefix and what the check declares.
const (
	Producer   = "producer"
	Command    = "command"
	Config     = "config"
	Coverage   = "coverage"
	Repository = "repository"
	Snapshot   = "snapshot"

	InputPrefix = "input:"
	ToolPrefix  = "tool:"
	ProbePrefix = "probe:"
	EnvPrefix   = "env:"
)

// Context is all that a result depends on, as seen at one moment. It holds plain values, and is
// never stored.
type Context struct {
	Values map[string]string
	// Stamps are, for fields that are files, what changes when one is written, even with the same bytes.
	Stamps map[string]string
	// Unknown says, for each field that could not be read, why not.
	Unknown map[string]string
}

// Refusal is why a result is not reused.
type Refusal struct {
	Code   reason.Code
	Fields []string
}

func refusedFor(code reason.Code, fields []string) *Refusal {
	if len(fields) == 0 {
		return nil
	}
	return &Refusal{code, fields}
}

// Hashes is the form in which a context is stored. The name is hashed too, so that two variables
// cannot be seen to hold the same value.
func (c Context) Hashes(key digest.Key) map[string]string {
	hashes := map[string]string{}
	for field, value := range c.Values {
		hashes[field] = key.Of("context", field, value)
	}
	return hashes
}

// Stable returns nil if every field was known at both moments and nothing touched one in between.
func Stable(before, after Context) *Refusal {
	if refusal := before.unknown(); refusal != nil {
		return refusal
	}
	if refusal := after.unknown(); refusal != nil {
		return refusal
	}
	return refusedFor(reason.ReuseUnstable, union(differing(before.Values, after.Values), differing(before.Stamps, after.Stamps)))
}

func (c Context) unknown() *Refusal {
	return refusedFor(reason.ReuseUnknown, slices.Sorted(maps.Keys(c.Unknown)))
}

// Request is a wish to reuse a result.
type Request struct {
	Declaration string
	// Declared says that the check has a `reuse` section. Independent covers empirical checks too.
	Declared, Independent bool
}

// Candidate returns the only run that could be reused: the latest attempt, or the one that it reused.
func Candidate(key digest.Key, chain *history.Chain, req Request) (*history.Attempt, *Refusal) {
	latest := chain.Latest()
	switch {
	case req.Independent:
		return nil, &Refusal{Code: reason.ReuseIndependent}
	case !req.Declared:
		return nil, &Refusal{Code: reason.ReuseNotDeclared}
	case latest == nil:
		return nil, &Refusal{reason.ReuseNoAttempt, []string{Snapshot}}
	}
	source := latest.Origin()
	castsDoubt := func(a *history.Attempt) bool {
		return a.State == history.Running || (a.State != history.Passed && (a == latest || a.Ended > source.Ended))
	}
	switch {
	case slices.ContainsFunc(chain.Attempts, castsDoubt):
		return nil, &Refusal{Code: reason.ReuseNotPassed}
	case source.Independent:
		return nil, &Refusal{Code: reason.ReuseIndependent}
	case !latest.Authentic(key):
		return nil, &Refusal{Code: reason.ReuseUnauthentic}
	case len(source.Finish.Context) == 0:
		return nil, &Refusal{Code: reason.ReuseIncomplete}
	}
	return source, nil
}

// Match returns nil if the source ran in this very context.
func Match(key digest.Key, source *history.Attempt, req Request, now Context) *Refusal {
	if refusal := now.unknown(); refusal != nil {
		return refusal
	}
	fields := differing(source.Finish.Context, now.Hashes(key))
	if len(fields) == 0 && source.Declaration != req.Declaration {
		fields = []string{Config}
	}
	return refusedFor(reason.ReuseDiffers, fields)
}

// differing lists the keys that are not in both maps with one value.
func differing(a, b map[string]string) []string {
	return slices.DeleteFunc(union(slices.Collect(maps.Keys(a)), slices.Collect(maps.Keys(b))), func(field string) bool {
		inA, hasA := a[field]
		inB, hasB := b[field]
		return hasA == hasB && inA == inB
	})
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
