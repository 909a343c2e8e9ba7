package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/harness"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/tree"
)

// registerOf makes a checkout with n evidenced claims. Each has a guideline, a rule, a quote, a
// path, a test and a mutant of its own, and every tenth rests on a model. The results are made up.
func registerOf(b *testing.B, n int) (root string) {
	b.Helper()
	files := map[string]*strings.Builder{}
	add := func(name, head, format string, args ...any) {
		if files[name] == nil {
			files[name] = &strings.Builder{}
			files[name].WriteString(head)
		}
		fmt.Fprintf(files[name], format, args...)
	}
	add(config.FileName, "", "include: [rules.yaml, claims.yaml, mutants.yaml, models.yaml]\nguides: {pattern: ['**/AGENTS.md'], scan: [AGENTS.md]}\nassurance: {page: assurance.md}\n")
	for i := range n {
		pkg, test := fmt.Sprint("p", i/25), fmt.Sprintf("./p%d:Test%d", i/25, i)
		text := fmt.Sprintf("Rule %d: never lose a write of kind %d, even after a crash or a lost lease.", i, i)
		layer, invariant := config.LayerExample, ""
		if i%10 == 0 {
			layer, invariant = config.LayerModel, fmt.Sprintf(", invariant:m%d/safe", i)
			add("models.yaml", "models:\n", "  - {name: m%d, file: m.qnt, invariants: [safe], defects: [{step: bad, breaks: safe}], replay: %q}\n", i, test)
		}
		add("m.qnt", "", "")
		add("AGENTS.md", "# Guidelines\n", "- %s\n", text)
		add(pkg+"/p.go", "package p\n", "const C%d = true\n", i)
		add(pkg+"/p_test.go", "package p\n", "func Test%d(t *testing.T) {}\n", i)
		add("rules.yaml", "rules:\n", "  - id: r%d\n    guide: AGENTS.md\n    starts: 'Rule %d:'\n    digest: %s\n    claims: [c%d]\n", i, i, digest.Bytes([]byte(text)), i)
		add("mutants.yaml", "mutants:\n", "  - id: x%d\n    defect: A write is lost.\n    file: %s/p.go\n    search: C%d = true\n    replace: C%[1]d = false\n    killedBy: %[4]s\n", i, pkg, i, test)
		add("claims.yaml", "claims:\n", `  - id: c%d
    statement: No write of kind %[1]d is lost.
    area: %s
    layer: %s
    evidence: [test:%s, mutant:x%[1]d%[5]s]
    paths: [%[2]s/p.go]
    sources: [{file: AGENTS.md, quote: "a write of kind %[1]d, even after"}]
    notVerified: [More than three writers.]
`, i, pkg, layer, test, invariant)
	}
	root = b.TempDir()
	for name, text := range files {
		require.NoError(b, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
		require.NoError(b, os.WriteFile(filepath.Join(root, name), []byte(text.String()), 0o600))
	}
	require.NoError(b, exec.Command("git", "init", "-q", root).Run())
	c, err := config.Load(root)
	require.NoError(b, err)
	_, err = harness.WritePage(c)
	require.NoError(b, err)
	storePasses(b, c)
	return root
}

func storePasses(b *testing.B, c *config.Config) {
	b.Helper()
	now, err := tree.Working(b.Context(), c.Root, nil)
	require.NoError(b, err)
	run := result.Run{State: result.Finished, Profile: config.ProfileCI, Seed: "1", Input: result.Input{Tree: now.Fingerprint, Config: c.Digest}}
	for _, m := range c.Models {
		run.Planned = append(run.Planned, m.ResultIDs()...)
	}
	for _, m := range c.Mutants {
		run.Planned = append(run.Planned, m.ResultID(), m.KilledBy.ResultID())
	}
	for _, id := range run.Planned {
		kind, name, _ := result.SplitID(id)
		r := result.Result{ID: id, Kind: kind, Outcome: result.Pass, Tree: now.Fingerprint}
		if kind == result.KindMutant {
			r.KilledBy = "replay:m" + name[1:]
		}
		run.Results = append(run.Results, r)
	}
	require.NoError(b, os.Mkdir(filepath.Join(c.Root, ".surety"), 0o755))
	require.NoError(b, result.WriteFile(filepath.Join(c.Root, ".surety", "results.json"), run))
}

// BenchmarkClaimsCheck times the command as a process on registers of each size in turn, so that all meet the same load.
func BenchmarkClaimsCheck(b *testing.B) {
	surety := filepath.Join(b.TempDir(), "surety")
	require.NoError(b, exec.Command("go", "build", "-o", surety, ".").Run())
	sizes, roots := []int{250, 500, 1000, 2500}, map[int]string{}
	for _, n := range sizes {
		roots[n] = registerOf(b, n)
	}
	times := map[string][]time.Duration{}
	for b.Loop() {
		for _, n := range sizes {
			cmd := exec.Command(surety, "claims", "check")
			cmd.Dir = roots[n]
			start := time.Now()
			out, err := cmd.CombinedOutput()
			wall, cpu := fmt.Sprint("wall-ms/", n), fmt.Sprint("cpu-ms/", n)
			times[wall] = append(times[wall], time.Since(start))
			require.NoError(b, err, "%s", out)
			require.Contains(b, string(out), fmt.Sprintf("Claims: %d evidenced.", n))
			times[cpu] = append(times[cpu], cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
		}
	}
	for unit, rounds := range times {
		slices.Sort(rounds)
		b.ReportMetric(rounds[len(rounds)/2].Seconds()*1000, unit)
	}
}
