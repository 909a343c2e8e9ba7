// Package reuse decides, purely, whether an earlier result may stand for a new run. Anything
// unknown or different means that it may not.
package reuse

import (
	"crypto/rand"
	"maps"
	"slices"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/tree"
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
	// Files has, for the fields that are files, what shows a change that was undone.
	Files map[string]*tree.Snapshot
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
	return &Refusal{code, slices.Compact(slices.Sorted(slices.Values(fields)))}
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

// Digest stands for the whole context. If a field is unknown, it equals no other digest.
func (c Context) Digest(key digest.Key) string {
	parts := []string{"whole context"}
	for _, field := range slices.Sorted(maps.Keys(c.Values)) {
		parts = append(parts, field, c.Values[field])
	}
	if len(c.Unknown) > 0 {
		parts = append(parts, rand.Text())
	}
	return key.Of(parts...)
}

// Stable returns nil if every field was known at both moments and nothing touched one in between.
func Stable(before, after Context) *Refusal {
	if refusal := refusedFor(reason.ReuseUnknown, fieldsOf(before.Unknown, after.Unknown)); refusal != nil {
		return refusal
	}
	fields := differing(before.Values, after.Values)
	for field, was := range before.Files {
		if is := after.Files[field]; is == nil || len(tree.Touched(was, is)) > 0 {
			fields = append(fields, field)
		}
	}
	return refusedFor(reason.ReuseUnstable, fields)
}

// Request is a wish to reuse a result.
type Request struct {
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
	// Attempts can overlap, so one that began before the source may have ended after it.
	castsDoubt := func(a *history.Attempt) bool {
		return a.State == history.Running || (a.State != history.Passed && (a == latest || a.Ended > source.Ended))
	}
	switch {
	case slices.ContainsFunc(chain.Attempts, castsDoubt), disputed(chain, source):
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

// disputed reports whether an imported attempt says, or may yet say, otherwise than the source.
func disputed(chain *history.Chain, source *history.Attempt) bool {
	return chain.Partial() || slices.ContainsFunc(chain.Voices(source.Declaration), func(a *history.Attempt) bool {
		return a.Imported && a.State != history.Passed
	})
}

// Match returns nil if the source ran in this very context.
func Match(key digest.Key, source *history.Attempt, now Context) *Refusal {
	if refusal := refusedFor(reason.ReuseUnknown, fieldsOf(now.Unknown)); refusal != nil {
		return refusal
	}
	return refusedFor(reason.ReuseDiffers, differing(source.Finish.Context, now.Hashes(key)))
}

// differing lists the fields that are not in both maps with one value.
func differing(a, b map[string]string) []string {
	return slices.DeleteFunc(fieldsOf(a, b), func(field string) bool {
		inA, hasA := a[field]
		inB, hasB := b[field]
		return hasA == hasB && inA == inB
	})
}

func fieldsOf(all ...map[string]string) (fields []string) {
	for _, values := range all {
		fields = slices.AppendSeq(fields, maps.Keys(values))
	}
	return fields
}
