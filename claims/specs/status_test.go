package specs_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims/specs"
	"github.com/surety/surety/claims/specs/internal/coverage"
	"github.com/surety/surety/claims/specs/internal/prooffile"
	"github.com/surety/surety/claims/specs/internal/receipt"
	"github.com/surety/surety/claims/specs/internal/scope"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/cputest"
	"github.com/surety/surety/internal/gittest"
	"github.com/surety/surety/internal/proc"
)

// verifiedProject has n verified features and a global anchor. Each has five rules, a test file,
// and three files in a Scope of a folder and a wildcard. The proofs are made up.
func verifiedProject(tb testing.TB, n int) *gittest.Repo {
	tb.Helper()
	repo := gittest.New(tb)
	var entries []prooffile.Entry
	for i := range n + 1 {
		name := fmt.Sprint("f", i)
		text := fmt.Sprintf("# Feature: %s\n> Requires: f%d\n", name, i/10)
		if i == 0 {
			text = "# Anchor: f0\n> Global: true\n"
		}
		text += fmt.Sprintf("> Scope: src/%s/, */%[1]s.sql\n## Rules\n", name)
		for r := range 5 {
			text += fmt.Sprintf("- RULE-%d: A write of kind %[1]d is never lost\n", r)
			entries = append(entries, prooffile.Entry{
				Feature: name, ID: fmt.Sprint("PROOF-", r), Rule: fmt.Sprint("RULE-", r), TestFile: "tests/" + name + ".go", Status: prooffile.Pass,
			})
		}
		repo.Write(fmt.Sprintf("specs/c%d/%s.md", i/25, name), text)
		for _, file := range []string{"src/%s/a.go", "src/%s/b.go", "db/%s.sql", "tests/%s.go"} {
			repo.Write(fmt.Sprintf(file, name), strings.Repeat("// some source code\n", 200))
		}
	}
	tree, err := spec.Load(repo.Dir)
	require.NoError(tb, err)
	_, err = prooffile.Write(tree, entries)
	require.NoError(tb, err)
	head := repo.Commit()
	files, err := scope.List(tb.Context(), repo.Dir)
	require.NoError(tb, err)
	features := coverage.Compute(tree, entries, nil)
	parts, err := receipt.Bind(tb.Context(), files, features)
	require.NoError(tb, err)
	for _, f := range features {
		require.NoError(tb, receipt.Write(tree, f.Spec, receipt.New(f, parts[f.Spec.Name], head, time.Now())))
	}
	return repo
}

func requireEach(tb testing.TB, repo *gittest.Repo, n int, status string) {
	tb.Helper()
	report, err := specs.Status(tb.Context(), repo.Dir)
	require.NoError(tb, err)
	require.Len(tb, report.Features, n+1)
	require.False(tb, slices.ContainsFunc(report.Features, func(f specs.FeatureStatus) bool { return f.Status != status }))
}

func TestStatusStartsNoGitProcessPerFeature(t *testing.T) {
	gittest.Isolate()
	const n = 12
	repo, bin := verifiedProject(t, n), gittest.At(t, t.TempDir())
	git, err := proc.LookPath("git")
	require.NoError(t, err)
	bin.Write("git", fmt.Sprintf("#!/bin/sh\necho \"$1\" >>'%s'\nexec '%s' \"$@\"\n", bin.Path("calls"), git))
	require.NoError(t, os.Chmod(bin.Path("git"), 0o755))
	t.Setenv("PATH", bin.Dir)

	requireEach(t, repo, n, "VERIFIED")
	require.Equal(t, "rev-parse\nls-files\nconfig\n", bin.Read("calls"))

	bin.Remove("calls")
	for i := range n + 1 {
		repo.Write(fmt.Sprintf("db/f%d.sql", i), "changed")
	}
	requireEach(t, repo, n, "PASSING")
	require.Equal(t, "rev-parse\nls-files\nconfig\nhash-object\n", bin.Read("calls"))
}

// BenchmarkStatus times projects of each size in turn, so that both meet the same load.
func BenchmarkStatus(b *testing.B) {
	projects := map[int]*gittest.Repo{100: verifiedProject(b, 100), 1000: verifiedProject(b, 1000)}
	walls, cpus := map[int][]time.Duration{}, map[int][]time.Duration{}
	for b.Loop() {
		for n, repo := range projects {
			start, before := time.Now(), cputest.Used(b)
			requireEach(b, repo, n, "VERIFIED")
			walls[n], cpus[n] = append(walls[n], time.Since(start)), append(cpus[n], cputest.Used(b)-before)
		}
	}
	for n := range projects {
		for unit, rounds := range map[string][]time.Duration{"wall-ms/": walls[n], "cpu-ms/": cpus[n]} {
			slices.Sort(rounds)
			b.ReportMetric(rounds[len(rounds)/2].Seconds()*1000, fmt.Sprint(unit, n))
		}
	}
}
