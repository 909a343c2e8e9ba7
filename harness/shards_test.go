package harness_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/harness"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/internal/result"
)

// The model has an invariant that no plan can name. The replay does not reach Empty, and no test reaches Half.
const tank = `
-- tank.qnt --
module tank {
  var level: int
  action init = level' = 0
  action fill(limit: int): bool = {
    nondet n = 1.to(2).oneOf()
    level' = if (level + n > limit) level else level + n
  }
  action drain = level' = 0
  action step = any { fill(3), drain }
  action stepUnguarded = any { fill(100), drain }
  val neverOverflows = level <= 3
  invariant neverNegative = level >= 0
}
-- tank/tank.go --
package tank

type Tank struct{ Level int }

func (t *Tank) Fill(n int) {
	if t.Level+n > 3 {
		return
	}
	t.Level += n
}

func (t *Tank) Drain() { t.Level = 0 }

func (t *Tank) Empty() bool { return t.Level == 0 }
-- tank/tank_test.go --
package tank

import ("testing"; "github.com/surety/surety/replay")

func TestConforms(t *testing.T) {
	replay.Run(t, "tank", func(testing.TB) replay.Driver[Tank] {
		var tank Tank
		return replay.Driver[Tank]{
			Actions: map[string]func(*replay.Step) error{
				"fill":  func(s *replay.Step) error { tank.Fill(replay.Pick[int](s, "n")); return nil },
				"drain": func(*replay.Step) error { tank.Drain(); return nil },
			},
			State: func() (Tank, error) { return tank, nil },
		}
	})
}

func TestEmpty(t *testing.T) {
	if !new(Tank).Empty() || (&Tank{1}).Empty() {
		t.Fatal("wrong")
	}
}
-- half/half.go --
package half

func Half(n int) int { return n / 2 }
-- surety.yaml --
models:
  - name: tank
    file: tank.qnt
    invariants: [neverOverflows]
    defects: [{step: stepUnguarded, breaks: neverOverflows}]
    replay: ./tank:TestConforms
    ci: {samples: 30, steps: 6, traces: 30}
    nightly: {steps: 7}
mutants:
  - {id: overflows, defect: D, file: tank/tank.go, search: "> 3", replace: "> 4", killedBy: "./tank:TestConforms"}
mutate:
  packages: [{package: ./tank, replayKills: 50}, {package: ./half}]
claims:
  - {id: bounded, statement: S, layer: model, evidence: ["invariant:tank/neverOverflows", "mutant:overflows"], notVerified: [N]}
  - {id: tested, statement: S, layer: example, profile: nightly, notVerified: [N], evidence: ["test:./tank:TestEmpty", "generated:./tank", "replay-kills:./tank"]}
  - {id: halved, statement: S, layer: example, profile: nightly, notVerified: [N], evidence: ["test:./tank:TestEmpty", "generated:./half"]}
`

// loadImporting loads a module that imports this one.
func loadImporting(t *testing.T, archive string) *config.Config {
	t.Helper()
	c := load(t, archive)
	self, err := filepath.Abs("..")
	require.NoError(t, err)
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(self, name))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(c.Root, name), text, 0o600))
	}
	const path = "github.com/surety/surety"
	_, err = proc.Output(t.Context(), proc.Spec{Dir: c.Root, Args: []string{"go", "mod", "edit", "-module=example.com/m", "-require=" + path + "@v0.0.0", "-replace=" + path + "=" + self}})
	require.NoError(t, err)
	return c
}

// untimed reads stored results, less what follows from the clock: how long work took, and how often a kill was repeated.
func untimed(t *testing.T, file string) []result.Result {
	t.Helper()
	run, err := result.ReadFile(file)
	require.NoError(t, err)
	results := run.Results
	for i := range results {
		if results[i].Milliseconds = 0; results[i].Kind == result.KindMutant {
			results[i].Counts, results[i].Bounds = nil, nil
		}
	}
	return results
}

func TestMergedShardsGiveTheResultsAndClaimsOfOneRun(t *testing.T) {
	const shards = 4
	c, options := loadImporting(t, tank), harness.Options{Profile: config.ProfileNightly, Seed: "1", Out: t.TempDir()}
	one, err := harness.Check(t.Context(), c, options)
	require.NoError(t, err)
	byID := one.ByID()
	for _, r := range one.Results {
		want := result.Pass
		if r.ID == "generated:./half" {
			want = result.Fail
		}
		require.Equal(t, want, r.Outcome, "%s: %s\n%s", r.ID, r.Reason, r.Detail)
	}
	require.Contains(t, byID, "invariant:tank/neverNegative")
	assert.Contains(t, byID["generated:./half"].Detail, "uncovered, line 3: half/half.go:Half:arithmetic:")
	all, byReplay := byID["generated:./tank"].Counts, byID["replay-kills:./tank"].Counts
	assert.Positive(t, byReplay["uncovered"])
	assert.Equal(t, all["killed"], byReplay["killed"]+byReplay["uncovered"])

	var folders, tried []string
	parts := 0
	for i := 1; i <= shards; i++ {
		options.Shard, options.Out = fmt.Sprintf("%d/%d", i, shards), t.TempDir()
		shard, err := harness.Check(t.Context(), c, options)
		require.NoError(t, err)
		folders = append(folders, options.Out)
		assert.False(t, shard.Full())
		for _, claim := range shard.Claims {
			elsewhere := slices.ContainsFunc(claim.Needs, func(id string) bool { return !slices.Contains(shard.Planned, id) })
			assert.False(t, elsewhere && claim.Status == claims.Evidenced, "shard %d evidences %s", i, claim.ID)
		}
		for _, r := range shard.Results {
			if strings.HasPrefix(r.ID, "generated:./tank") {
				parts++
				for _, m := range r.Mutants {
					tried = append(tried, m.ID)
				}
			}
		}
	}
	assert.Greater(t, parts, 1, "no package was divided")
	assert.Len(t, tried, len(byID["generated:./tank"].Mutants))

	slices.Reverse(folders)
	merged, err := harness.Merge(t.Context(), c, harness.MergeOptions{Folders: folders})
	require.NoError(t, err)
	assert.True(t, merged.Full())
	assert.Equal(t, untimed(t, one.File), untimed(t, merged.File))
	assert.Equal(t, one.Planned, merged.Planned)
	assert.Equal(t, one.Claims, merged.Claims)
	assert.Equal(t, one.Reason, merged.Reason)

	for i := range folders {
		rest, err := harness.Merge(t.Context(), c, harness.MergeOptions{Folders: slices.Delete(slices.Clone(folders), i, i+1), Out: t.TempDir()})
		require.NoError(t, err)
		assert.NotEqual(t, result.Pass, rest.Outcome)
		assert.Equal(t, fmt.Sprintf("shard %d/%d is missing", shards-i, shards), rest.Gap)
	}
}
