package coverage_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims/specs/internal/coverage"
	"github.com/surety/surety/claims/specs/internal/prooffile"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/digest"
)

// compute takes specs by name, and entries as "FEATURE PROOF RULE STATUS" with bare numbers.
func compute(t *testing.T, texts map[string]string, stamps coverage.Stamps, proofs ...string) map[string]coverage.Feature {
	t.Helper()
	var specs []*spec.Spec
	for name, text := range texts {
		s, err := spec.Parse("specs/"+name+".md", text)
		require.NoError(t, err)
		specs = append(specs, s)
	}
	tree, err := spec.NewTree("/", specs)
	require.NoError(t, err)
	var entries []prooffile.Entry
	for _, proof := range proofs {
		w := strings.Fields(proof)
		entries = append(entries, prooffile.Entry{Feature: w[0], ID: "PROOF-" + w[1], Rule: "RULE-" + w[2], Status: w[3]})
	}
	features := map[string]coverage.Feature{}
	for _, f := range coverage.Compute(tree, entries, stamps) {
		features[f.Spec.Name] = f
	}
	return features
}

const (
	one         = "## Rules\n- RULE-1: a\n"
	oneDeferred = one + "- RULE-2: b (deferred)\n"
)

func TestPublishedHashes(t *testing.T) {
	shop := compute(t, map[string]string{"cart": "> Requires: money\n" + oneDeferred, "money": one}, nil, "cart 1 1 pass", "money 1 1 pass")
	assert.Equal(t, "bc284685", shop["cart"].VHash)
	three := compute(t, map[string]string{"a": one + "- RULE-2: b\n- RULE-3: c\n"}, nil, "a 3 3 pass", "a 1 1 pass", "a 2 2 pass")
	assert.Equal(t, "7748e8cb", three["a"].VHash)
	assert.Equal(t, "1b533497", coverage.Combined(strings.Fields("ffa93bb5 175608df 6de309ca 175608df 8eb9c8ba d9d851f1 175608df")))
}

func TestWhatEntersTheVHash(t *testing.T) {
	features := compute(t, map[string]string{
		"a":     "> Requires: b, both\n" + oneDeferred + "- RULE-10: c\n",
		"b":     "> Requires: far\n" + oneDeferred,
		"far":   one,
		"both":  "# Anchor: both\n> Global: true\n> Requires: far\n" + one,
		"every": "# Anchor: every\n> Global: true\n" + one,
	}, coverage.Stamps{{Spec: "every", Rule: "RULE-1"}: true},
		"a 1 1 pass", "a 1 1 pass", "a 10 10 pass", "a 7 99 fail", "b 2 2 fail", "b 8 99 pass", "both 3 1 pass", "far 9 1 fail")
	for name, preimage := range map[string]string{
		"a":    "RULE-1,RULE-10,b/RULE-1,both/RULE-1,every/RULE-1|PROOF-10:pass,PROOF-1:pass,PROOF-1:pass,PROOF-2:fail,PROOF-3:pass,PROOF-7:fail",
		"both": "RULE-1|PROOF-3:pass",
	} {
		assert.Equal(t, digest.Bytes([]byte(preimage))[:8], features[name].VHash, name)
	}
	var rules []string
	for _, r := range features["a"].Rules {
		rules = append(rules, fmt.Sprint(r.Key, " ", r.Origin, " ", r.State))
	}
	assert.Equal(t, []string{
		"RULE-1 own pass", "RULE-2 deferred deferred", "RULE-10 own pass", "b/RULE-1 inherited unproved",
		"b/RULE-2 deferred deferred", "both/RULE-1 inherited pass", "every/RULE-1 global manual",
	}, rules)
	assert.Equal(t, []any{coverage.Partial, 4, 5}, []any{features["a"].Status, features["a"].Proved, features["a"].Total})
}

func TestStatusOfEveryPairOfRules(t *testing.T) {
	type evidence struct {
		results        []string
		stamp          string
		proved, failed bool
	}
	kinds := []evidence{
		{}, {stamp: "stale"}, {stamp: "fresh", proved: true},
		{results: []string{"pass"}, proved: true}, {results: []string{"pass"}, stamp: "stale", proved: true},
		{results: []string{"pass", "fail"}, failed: true}, {results: []string{"fail"}, stamp: "fresh", failed: true},
	}
	for _, own := range kinds {
		for _, inherited := range kinds {
			var proofs []string
			stamps := coverage.Stamps{}
			for name, e := range map[string]evidence{"a": own, "b": inherited} {
				for _, result := range e.results {
					proofs = append(proofs, name+" 1 1 "+result)
				}
				if e.stamp != "" {
					stamps[coverage.Ref{Spec: name, Rule: "RULE-1"}] = e.stamp == "fresh"
				}
			}
			want, withReceipt := coverage.Untested, coverage.Untested
			switch {
			case own.failed || inherited.failed:
				want, withReceipt = coverage.Failing, coverage.Failing
			case own.proved && inherited.proved:
				want, withReceipt = coverage.Passing, coverage.Verified
			case own.proved || inherited.proved:
				want, withReceipt = coverage.Partial, coverage.Partial
			}
			got := compute(t, map[string]string{"a": "> Requires: b\n" + one, "b": one}, stamps, proofs...)["a"]
			assert.Equal(t, []coverage.Status{want, withReceipt}, []coverage.Status{got.With(false), got.With(true)}, "%+v %+v", own, inherited)
		}
	}
}

func TestAFeatureWithNoRuleThatCountsIsUntested(t *testing.T) {
	features := compute(t, map[string]string{"a": "## Rules\n- RULE-1: a (deferred)\n", "b": ""}, nil, "a 1 1 pass")
	assert.Equal(t, coverage.Untested, features["a"].With(true))
	assert.Equal(t, coverage.Untested, features["b"].With(true))
}
