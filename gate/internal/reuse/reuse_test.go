package reuse_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/reuse"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/tree"
)

type values = map[string]string

var storeKey = digest.Key{1}

func because(code reason.Code, fields ...string) *reuse.Refusal {
	return &reuse.Refusal{Code: code, Fields: fields}
}

func TestCandidate(t *testing.T) {
	type events = []history.Change
	handle := func(n byte) string { return history.Handle(history.Subject{}, [6]byte{n}) }
	start := func(n byte) history.Change { return history.Change{Start: &history.Start{Attempt: handle(n)}} }
	end := func(n byte, state history.State) history.Change {
		return history.Change{Finish: &history.Finish{Attempt: handle(n), State: state, Context: values{"a": "1"}}}
	}
	pass, fail := end(1, history.Passed), end(2, history.Failed)
	reused := history.Change{Reuse: &history.Reuse{Attempt: handle(3), Source: handle(1)}}
	alone := history.Change{Start: &history.Start{Attempt: handle(1), Independent: true}}
	bare := history.Change{Finish: &history.Finish{Attempt: handle(1), State: history.Passed}}
	plain, notPassed := reuse.Request{Declared: true}, because(reason.ReuseNotPassed)
	for name, c := range map[string]struct {
		events  events
		request reuse.Request
		key     digest.Key
		want    *reuse.Refusal
	}{
		"a pass":                     {events{start(1), pass}, plain, storeKey, nil},
		"a reuse":                    {events{start(1), pass, reused}, plain, storeKey, nil},
		"a failure that ended first": {events{start(2), start(1), fail, pass}, plain, storeKey, nil},
		"a failure that ended last":  {events{start(2), start(1), pass, fail}, plain, storeKey, notPassed},
		"a failure that began last":  {events{start(1), start(2), fail, pass}, plain, storeKey, notPassed},
		"another still runs":         {events{start(2), start(1), pass}, plain, storeKey, notPassed},
		"no attempt":                 {nil, plain, storeKey, because(reason.ReuseNoAttempt, reuse.Snapshot)},
		"not declared":               {events{start(1), pass}, reuse.Request{}, storeKey, because(reason.ReuseNotDeclared)},
		"an independent call":        {events{start(1), pass}, reuse.Request{Declared: true, Independent: true}, storeKey, because(reason.ReuseIndependent)},
		"an independent run":         {events{alone, pass}, plain, storeKey, because(reason.ReuseIndependent)},
		"another key":                {events{start(1), pass}, plain, digest.Key{2}, because(reason.ReuseUnauthentic)},
		"no context":                 {events{start(1), bare}, plain, storeKey, because(reason.ReuseIncomplete)},
	} {
		chain := &history.Chain{}
		for i, event := range c.events {
			_, err := chain.Append(storeKey, event, i+1, "")
			require.NoError(t, err, name)
		}
		source, refused := reuse.Candidate(c.key, chain, c.request)
		assert.Equal(t, c.want, refused, name)
		assert.Equal(t, c.want == nil, source != nil && source.Attempt == handle(1), name)
	}
}

func TestMatchNamesEachFieldThatDiffers(t *testing.T) {
	then := reuse.Context{Values: values{"same": "1", "changed": "1", "gone": ""}}
	source := &history.Attempt{Finish: history.Finish{Context: then.Hashes(storeKey)}}
	assert.Nil(t, reuse.Match(storeKey, source, then))

	now := reuse.Context{Values: values{"same": "1", "changed": "2", "new": ""}}
	assert.Equal(t, because(reason.ReuseDiffers, "changed", "gone", "new"), reuse.Match(storeKey, source, now))

	then.Unknown = values{"tool": "unreadable"}
	assert.Equal(t, because(reason.ReuseUnknown, "tool"), reuse.Match(storeKey, source, then))
}

func TestStable(t *testing.T) {
	type files = map[string]*tree.Snapshot
	stamps := twoStamps(t)
	before := reuse.Context{Values: values{"env": ""}, Files: files{"tool": stamps[false]}}
	for name, c := range map[string]struct {
		after reuse.Context
		want  *reuse.Refusal
	}{
		"untouched":        {before, nil},
		"a value is gone":  {reuse.Context{Files: before.Files}, because(reason.ReuseUnstable, "env")},
		"a file is gone":   {reuse.Context{Values: before.Values}, because(reason.ReuseUnstable, "tool")},
		"a file rewritten": {reuse.Context{Values: before.Values, Files: files{"tool": stamps[true]}}, because(reason.ReuseUnstable, "tool")},
		"unreadable":       {reuse.Context{Unknown: values{"env": "why"}}, because(reason.ReuseUnknown, "env")},
	} {
		assert.Equal(t, c.want, reuse.Stable(before, c.after), name)
	}
}

func TestDigestsAreEqualOnlyForOneKnownContext(t *testing.T) {
	known := reuse.Context{Values: values{"a": "1"}}
	assert.Equal(t, known.Digest(storeKey), reuse.Context{Values: values{"a": "1"}}.Digest(storeKey))
	assert.NotEqual(t, known.Digest(storeKey), reuse.Context{Values: values{"a": "2"}}.Digest(storeKey))
	assert.NotEqual(t, reuse.Context{Unknown: values{"a": "why"}}.Digest(storeKey), reuse.Context{Unknown: values{"a": "why"}}.Digest(storeKey))
}
