package harness

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/propreport"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/sets"
)

// withProperties adds what a test's properties reported to its result, in a run of this seed.
func withProperties(r result.Result, run gotest.Run, seed string) result.Result {
	failures := attrs(run, propreport.KeyFailure)
	switch {
	case r.Outcome == result.Fail && len(failures) > 0:
		r.Reason, r.Reproduce = "the property "+failures[0].Test+" does not hold", failures[0].Value
		return r
	case r.Outcome != result.Pass:
		return r
	case len(failures) > 0:
		return r.With(result.Inconclusive, "the test passed, although a property in it reported a failure")
	}
	var properties []result.Property
	for _, attr := range attrs(run, propreport.KeyReport) {
		p, err := propreport.Parse(attr.Value)
		if err != nil {
			return r.With(result.Inconclusive, "invalid "+err.Error())
		}
		if p.Seed != seed {
			return r.With(result.Inconclusive, fmt.Sprintf("the property %s ran the seed %q, not %q", attr.Test, p.Seed, seed))
		}
		properties = append(properties, p)
	}
	// Subtests that run in parallel report in any order.
	slices.SortFunc(properties, func(a, b result.Property) int { return strings.Compare(a.Test, b.Test) })
	r.Properties = properties
	return r
}

func attrs(run gotest.Run, key string) []gotest.Attr {
	return slices.DeleteFunc(slices.Clone(run.Attrs), func(attr gotest.Attr) bool { return attr.Key != key })
}

func (e *executor) startCorpus() {
	for _, entry := range e.config.Corpus.Entries {
		e.start(entry.ResultID(), func() result.Result { return e.corpusEntry(entry) })
	}
}

func (e *executor) corpusEntry(entry config.CorpusEntry) result.Result {
	property, example := entry.Property.Test(), entry.Example.Test()
	// A package that is gone would otherwise look like one that does not build.
	for _, test := range []config.Test{property, example} {
		if err := gotest.Declared(e.config.Root, test.Package, test.Name); errors.Is(err, gotest.ErrUndeclared) {
			return result.New(result.KindCorpus, entry.ID).With(result.Fail, fmt.Sprintf("%s: %v", entry.Pos, err))
		}
	}
	ofProperty, ofExample := e.baseline(e.citedAround(property), e.deep), e.baseline(example, e.deep)
	r := e.withGo(corpusResult(entry, ofProperty.Run, ofExample.Run), ofProperty)
	r.Outside = sets.Sorted(ofProperty.outside, ofExample.outside)
	return r
}

// citedAround is a cited test that the property is part of, which says how to build it and runs anyway.
func (e *executor) citedAround(property config.Test) config.Test {
	for _, claim := range e.config.Claims {
		for _, id := range claim.Evidence {
			address, isTest := strings.CutPrefix(id, result.ID(result.KindTest, ""))
			if test, err := config.ParseTest(address); isTest && err == nil && test.Holds(property) {
				return test
			}
		}
	}
	return property
}

// corpusResult passes only if the property replayed the entry's case, and the example passed.
func corpusResult(entry config.CorpusEntry, property, example gotest.Run) result.Result {
	r := result.New(result.KindCorpus, entry.ID)
	r.Bounds = map[string]int{"size": entry.Size}
	conclude := func(outcome result.Outcome, output, format string, args ...any) result.Result {
		r.Detail = output
		return r.With(outcome, entry.Pos.String()+": "+fmt.Sprintf(format, args...))
	}
	replayed := slices.ContainsFunc(property.Attrs, func(attr gotest.Attr) bool {
		return attr == gotest.Attr{Test: entry.Property.Test().Name, Key: propreport.KeyReplayed, Value: entry.ID}
	})
	wrong := func(run gotest.Run) bool {
		return run.Absent() || run.Status == gotest.Failed || run.Status == gotest.Skipped
	}
	switch {
	case wrong(example):
		return conclude(result.Fail, example.Output, "the example %s did not run and pass: %s", entry.Example, example.Reason)
	case len(attrs(example, propreport.KeyReport)) > 0:
		return conclude(result.Fail, "", "the example %s runs a property; it must spell its input out", entry.Example)
	case !replayed && property.Status == gotest.Passed:
		return conclude(result.Fail, "", "there is no property %s: no test of that name replayed the entry", entry.Property)
	case !replayed && wrong(property):
		return conclude(result.Fail, property.Output, "the property %s did not replay the entry and pass: %s", entry.Property, property.Reason)
	case example.Status != gotest.Passed:
		return conclude(result.Inconclusive, example.Output, "no verdict on the example %s: %s", entry.Example, example.Reason)
	case property.Status == gotest.Failed:
		return conclude(result.Fail, property.Output, "the entry's case holds, but %s", property.Reason)
	case property.Status != gotest.Passed:
		return conclude(result.Inconclusive, property.Output, "no verdict on the property %s: %s", entry.Property, property.Reason)
	}
	return r.With(result.Pass, "")
}
