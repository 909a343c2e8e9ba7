package receipt

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/surety/surety/claims/specs/internal/coverage"
	"github.com/surety/surety/claims/specs/internal/scope"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/git"
)

// Parts are the three hashes that a digest is made of. A receipt keeps them only to say what changed.
type Parts struct {
	Rules string `json:"rules"`
	Tests string `json:"tests"`
	Scope string `json:"scope"`
}

// Digest binds a receipt to the rule texts, test files and Scope files.
func (p Parts) Digest() string { return "sha256:" + digest.Of(schema, p.Rules, p.Tests, p.Scope) }

// Bind hashes what each feature rests on now, by the feature's name. It reads each file once, and
// starts at most two processes.
func Bind(ctx context.Context, files *scope.Files, features []coverage.Feature) (map[string]Parts, error) {
	var all []string
	tests, scopes := map[string][]string{}, map[string][]string{}
	for _, f := range features {
		for _, e := range f.Entries {
			if _, known := tests[e.TestFile]; !known {
				tests[e.TestFile] = files.Named(e.TestFile)
				all = append(all, tests[e.TestFile]...)
			}
		}
		if _, known := scopes[scopeKey(f)]; !known {
			matched, err := files.Match(f.Spec)
			if err != nil {
				return nil, err
			}
			scopes[scopeKey(f)], all = matched, append(all, matched...)
		}
	}
	contents, err := files.Contents(ctx, all)
	if err != nil {
		return nil, err
	}
	scopeHashes := make(map[string]string, len(scopes))
	for key, matched := range scopes {
		scopeHashes[key] = hashFiles(matched, contents)
	}
	bound := make(map[string]Parts, len(features))
	for _, f := range features {
		own := map[string]bool{}
		for _, e := range f.Entries {
			for _, file := range tests[e.TestFile] {
				own[file] = true
			}
		}
		bound[f.Spec.Name] = Parts{Rules: hashRules(f), Tests: hashFiles(slices.Sorted(maps.Keys(own)), contents), Scope: scopeHashes[scopeKey(f)]}
	}
	return bound, nil
}

func scopeKey(f coverage.Feature) string { return strings.Join(f.Spec.Scope, "\n") }

func hashRules(f coverage.Feature) string {
	hash := digest.New()
	hash.Add(f.Spec.Name)
	for _, r := range slices.SortedFunc(slices.Values(f.Rules), func(a, b coverage.Rule) int { return strings.Compare(a.Key, b.Key) }) {
		hash.Add(r.Key, r.Text, strconv.FormatBool(r.Deferred))
	}
	return hash.Sum()
}

// hashFiles leaves out a file that does not exist, as the commit that deletes it will.
func hashFiles(sorted []string, contents map[string]git.Entry) string {
	hash := digest.New()
	for _, file := range sorted {
		if entry, exists := contents[file]; exists {
			hash.Add(file, string(entry.Mode), entry.ID)
		}
	}
	return hash.Sum()
}
