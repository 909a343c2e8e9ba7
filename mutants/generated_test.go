package mutants_test

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/tree"
	"github.com/surety/surety/mutants"
)

func TestGeneratedMutantsMeetEachTrap(t *testing.T) {
	t.Parallel()
	c := unpack(t, "traps")
	tagged, jealous, hoards := only("./tagged"), only("./jealous"), only("./hoards")
	tagged.Tags = []string{"extra"}
	jealous.Jobs, jealous.Env = 4, []string{"LOCK=" + filepath.Join(t.TempDir(), "lock")}
	hoards.MemoryMiB, hoards.Timeout = 1024, time.Minute // On a busy machine the usual deadline comes before the cap.
	type trap struct {
		options mutants.Options
		want    []string
		// reason is that of the first mutant.
		reason string
	}
	traps := map[string]trap{
		"no assertion":       {only("./cmd/x"), []string{"newT arithmetic survived", "main drop uncovered"}, "does not fail"},
		"fixtures and embed": {only("./reads"), []string{"Add arithmetic killed", "Sub arithmetic survived"}, "killed by ./reads:TestAdd"},
		"build tag":          {tagged, []string{"Six arithmetic killed built", "Add arithmetic killed"}, "ExampleAdd"},
		"loop and recursion": {only("./loops"), []string{"Spin arithmetic timed-out", "Depth arithmetic timed-out"}, "timed out"},
		"runs that collide":  {jealous, slices.Repeat([]string{"Mix arithmetic survived"}, 4), "TestJealous"},
		"re-executed binary": {only("./again"), []string{"Inherited arithmetic killed", "Cleared arithmetic killed"}, "TestInherited"},
		"cgo":                {only("./native"), []string{"Less arithmetic killed built", "More arithmetic killed"}, "TestBoth"},
		"no test begins": {
			only("./start"), []string{"Letter arithmetic unviable", "Size arithmetic unviable built", "Unreached arithmetic uncovered"}, "panics before any test",
		},
		"tests that the rewriting breaks": {
			only("./mirror"), []string{"Add arithmetic killed built", "Sub arithmetic survived built", "Mul arithmetic survived built"}, "TestOnlyUnswitched",
		},
	}
	if runtime.GOOS == "linux" { // Only Linux enforces the cap.
		traps["allocation"] = trap{hoards, []string{"Hoard arithmetic timed-out", "Hoard drop uncovered"}, "ran short of a resource"}
	}
	for name, tc := range traps {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			found := mutate(t, c, tc.options)
			require.Equal(t, tc.want, fates(found))
			assert.Contains(t, found.Mutants[0].Reason, tc.reason)
		})
	}
}

func TestAwkwardCodeIsSwitchedOrBuiltAlone(t *testing.T) {
	t.Parallel()
	found := mutate(t, unpack(t, "syntax"), mutants.Options{})
	assert.Equal(t, []string{
		"first arithmetic killed built", "table arithmetic killed built", "Less boundary survived", "Both logic killed built",
		"All logic survived", "All logic survived", "Safe boundary survived", "Mask arithmetic killed built",
		"Find force-false survived", "Find boundary survived", "Must force-true survived",
	}, slices.DeleteFunc(fates(found), func(fate string) bool { return strings.HasSuffix(fate, " killed") }))
	assert.Len(t, found.Mutants, 66)
}

func TestAnOldLanguageVersionFallsBack(t *testing.T) {
	t.Parallel()
	c := &config.Config{Root: filepath.Join(unpack(t, "traps").Root, "old")}
	assert.Equal(t, []string{"Less negate killed", "Less boundary killed built"}, fates(mutate(t, c, mutants.Options{})))
}

// The runs come in this order: clean, mutant, mutant, clean, mutant, and then only clean.
func TestBadLuckIsNeverAKill(t *testing.T) {
	t.Parallel()
	c := unpack(t, "traps")
	for _, tc := range []struct {
		moods  string
		status mutants.Status
		reason string
	}{
		{".ff.f.", mutants.Killed, "killed by"}, // What a true kill looks like.
		{".f.", mutants.Survived, "not every time"},
		{".ff.", mutants.Survived, "not every time"},
		{".f", mutants.Survived, "also fails on clean source"},
		{".ff.ff.", mutants.Survived, "also fails on clean source"},
		{".ff.f..f.", mutants.Survived, "also fails on clean source"},
		{".t", mutants.Survived, "also fails on clean source"},
		{".t.t.", mutants.TimedOut, "temporary folder is unusable"},
	} {
		t.Run(tc.moods, func(t *testing.T) {
			t.Parallel()
			found := mutate(t, c, moody(t, tc.moods))
			assert.Equal(t, tc.status, found.Mutants[0].Status)
			assert.Contains(t, found.Mutants[0].Reason, tc.reason)
			assert.Equal(t, tc.status == mutants.Killed, found.Outcome == result.Pass)
		})
	}
}

func moody(t *testing.T, moods string) mutants.Options {
	options := only("./moody")
	options.Env = []string{"MOODS=" + moods, "RUNS=" + filepath.Join(t.TempDir(), "runs")}
	return options
}

func TestAFailureOnCleanSourceEndsTheRun(t *testing.T) {
	t.Parallel()
	c := unpack(t, "traps")
	for moods, want := range map[string]string{"f": "fails on clean source, when run alone", "f.": "fails on clean source, now and then"} {
		_, err := mutants.Mutate(t.Context(), c, moody(t, moods))
		assert.ErrorContains(t, err, "./moody:TestMoody "+want)
		assert.ErrorContains(t, err, "bad luck")
	}
}

func TestOnlyADivergenceOfAReplayKills(t *testing.T) {
	t.Parallel()
	c, options := unpack(t, "traps"), only("./core")
	options.ReplayOnly = true
	_, err := mutants.Mutate(t.Context(), c, options)
	require.ErrorAs(t, err, &mutants.UsageError{})

	c.Models = []config.Model{{Name: "m", Replay: config.Test{Package: "./driver", Name: "TestConforms"}}}
	assert.Equal(t, []string{
		"Diverges arithmetic killed", "Hangs arithmetic timed-out", "Upsets arithmetic survived", "Unit drop uncovered", "Unit arithmetic uncovered",
	}, fates(mutate(t, c, options)))
}

func TestASubsetOfIDsMeetsItsFastestTestFirst(t *testing.T) {
	t.Parallel()
	c := unpack(t, "traps")
	all, err := mutants.List(t.Context(), c, only("./core").Selection)
	require.NoError(t, err)
	found := mutate(t, c, mutants.Options{Selection: mutants.Selection{IDs: []string{all[4].ID}}})
	require.Equal(t, []string{"Unit arithmetic killed"}, fates(found))
	assert.Equal(t, []string{"./core:TestUnit"}, found.Mutants[0].KilledBy)
	assert.Equal(t, []string{"./core:TestASlowOne", "./core:TestUnit"}, found.Mutants[0].ReachedBy)
}

func TestOnlyTheNamedTestsAreTried(t *testing.T) {
	t.Parallel()
	found := mutate(t, unpack(t, "traps"), mutants.Options{Selection: mutants.Selection{
		Files: []string{"core/core.go"},
		OnlyTests: []config.Test{
			{Package: "./core", Name: "TestUnit"}, {Package: "./core", Name: "TestASlowOne"}, {Package: "./driver", Name: "TestConforms"},
		},
	}})
	var used []string
	for _, test := range found.Tests {
		used = append(used, test.Name)
	}
	assert.Equal(t, []string{"./core:TestASlowOne", "./core:TestUnit", "./driver:TestConforms"}, used)
	assert.Equal(t, mutants.Killed, found.Mutants[4].Status)
	assert.Equal(t, []string{"./core:TestASlowOne", "./core:TestUnit"}, found.Mutants[4].ReachedBy)
}

func TestAnInterruptedRunLeavesNothing(t *testing.T) {
	c, temporary := unpack(t, "traps"), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	before, err := tree.Directory(t.Context(), c.Root, tree.Options{})
	require.NoError(t, err)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	options := only("./loops", "./reads")
	options.Progress = func(stage string, _, _ int) {
		if stage == "trying" {
			interrupt()
		}
	}
	_, err = mutants.Mutate(ctx, c, options)
	require.ErrorIs(t, err, context.Canceled)

	after, err := tree.Directory(t.Context(), c.Root, tree.Options{})
	require.NoError(t, err)
	assert.Empty(t, append(tree.Changed(before, after), tree.Touched(before, after)...))
	left, err := os.ReadDir(temporary)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestIDsSurviveUnrelatedEdits(t *testing.T) {
	t.Parallel()
	c := unpack(t, "syntax")
	ids := func() map[string]bool {
		all, err := mutants.List(t.Context(), c, mutants.Selection{})
		require.NoError(t, err)
		found := map[string]bool{}
		for _, m := range all {
			found[m.ID] = true
		}
		require.Len(t, found, len(all))
		return found
	}
	before, path := ids(), filepath.Join(c.Root, "syntax.go")
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	edited := strings.NewReplacer(
		"func Less[", "func Fewer(a, b int) bool { return a < b }\n\n// Less has a comment now.\nfunc Less[",
		"\tif found > 100 {\n", "\tif found > 7 {\n}\n\tif found >\n100 {\nprintln()\n",
		"\n", "\r\n",
	).Replace(string(text))
	require.NoError(t, os.WriteFile(path, []byte(edited), 0o600))
	after := ids()
	assert.Subset(t, after, before)
	assert.Len(t, after, len(before)+7)
}

func TestIDsSurviveEditsToOtherBranches(t *testing.T) {
	t.Parallel()
	c := unpack(t, "child")
	ids := func(chain string) (found []string) {
		text := "package child\n\nfunc F(a, b int) {\n" + chain + "\n}\n"
		require.NoError(t, os.WriteFile(filepath.Join(c.Root, "child.go"), []byte(text), 0o600))
		all, err := mutants.List(t.Context(), c, mutants.Selection{})
		require.NoError(t, err)
		for _, m := range all {
			found = append(found, m.ID)
		}
		require.NotEmpty(t, found)
		return found
	}
	alone := ids("if a < b {}")
	assert.Subset(t, ids("if a < b {} else if a > 1 {} else {}"), alone)
	assert.Subset(t, ids("if a > 2 {} else if a < b {} else if b > 3 {}"), alone)
	assert.NotSubset(t, ids("if a++; a < b {}"), alone)
}
