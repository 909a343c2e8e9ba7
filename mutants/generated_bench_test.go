package mutants_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/cputest"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/mutants"
	"github.com/surety/surety/mutants/internal/plan"
	"github.com/surety/surety/mutants/internal/source"
)

// BenchmarkMutate tries the same mutants with Mutate and with one `go test -overlay` each, on as
// many cores, and fails if any verdict differs.
func BenchmarkMutate(b *testing.B) {
	for _, fixture := range []struct {
		name  string
		write func(testing.TB) *config.Config
	}{
		{"tariffs", writeTariffs},
		{"awkward", func(tb testing.TB) *config.Config { return unpack(tb, "syntax") }},
	} {
		b.Run(fixture.name, func(b *testing.B) {
			var switched, overlaid cost
			var found *mutants.Report
			mutate(b, fixture.write(b), mutants.Options{}) // Or the side that goes first would build the standard library.
			for b.Loop() {
				c := fixture.write(b) // In a new folder, so that go has cached none of its builds.
				switched.add(b, func() { found = mutate(b, c, mutants.Options{}) })
				killed := overlayEach(b, c, &overlaid)
				for _, m := range found.Mutants {
					require.True(b, m.Status == mutants.Killed || m.Status.Alive(), m.ID)
					require.Equal(b, killed[m.ID], m.Status == mutants.Killed, m.ID)
				}
			}
			for unit, value := range map[string]float64{
				"ns/op": 0, "mutants": float64(len(found.Mutants)), "killed": float64(found.Counts[mutants.Killed]),
				"wall-s": switched.wall.Seconds() / float64(b.N), "baseline-wall-s": overlaid.wall.Seconds() / float64(b.N),
				"cpu-s": switched.cpu.Seconds() / float64(b.N), "baseline-cpu-s": overlaid.cpu.Seconds() / float64(b.N),
				"wall-speedup": overlaid.wall.Seconds() / switched.wall.Seconds(), "cpu-speedup": overlaid.cpu.Seconds() / switched.cpu.Seconds(),
			} {
				b.ReportMetric(value, unit)
			}
		})
	}
}

type cost struct{ wall, cpu time.Duration }

func (c *cost) add(tb testing.TB, work func()) {
	started, before := time.Now(), cputest.Used(tb)
	work()
	c.wall, c.cpu = c.wall+time.Since(started), c.cpu+cputest.Used(tb)-before
}

// overlayEach is charged for its go commands only, not for finding the mutants.
func overlayEach(tb testing.TB, c *config.Config, spent *cost) map[string]bool {
	runner, err := gotest.NewRunner(tb.Context(), c.Root)
	require.NoError(tb, err)
	defer runner.Close()
	p, err := plan.Make(tb.Context(), source.Module{Root: c.Root, Runner: runner}, c, plan.Selection{})
	require.NoError(tb, err)
	all, dir := p.Groups[0].Mutants, tb.TempDir()
	for i, m := range all {
		stand := filepath.Join(dir, fmt.Sprint(i, ".go"))
		require.NoError(tb, os.WriteFile(stand, m.Compiled.Apply(m.File), 0o600))
		require.NoError(tb, os.WriteFile(stand+".json", fmt.Appendf(nil, `{"Replace":{%q:%q}}`, filepath.Join(c.Root, m.File.Name), stand), 0o600))
	}
	outputs, exits := make([]strings.Builder, len(all)), make([]proc.Exit, len(all))
	spent.add(tb, func() {
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i := range all {
			group.Go(func() (err error) {
				args := []string{"go", "test", "-vet=off", "-count=1", "-failfast", "-overlay", filepath.Join(dir, fmt.Sprint(i, ".go.json"))}
				exits[i], err = proc.Run(tb.Context(), proc.Spec{Args: args, Dir: c.Root, Stdout: &outputs[i]})
				return err
			})
		}
		require.NoError(tb, group.Wait())
	})
	killed := map[string]bool{}
	for i, m := range all {
		killed[m.ID] = strings.Contains(outputs[i].String(), "--- FAIL: ")
		require.True(tb, killed[m.ID] || exits[i].Is(0), "%s: %s", m.ID, &outputs[i])
	}
	return killed
}

// writeTariffs writes a package of ten functions, each with a test that leaves some mutants alive.
func writeTariffs(tb testing.TB) *config.Config {
	const function = `
func Price#(items []int, member bool) (int, error) {
	if len(items) == 0 {
		return 0, errors.New("empty")
	}
	total := 0
	for _, item := range items {
		if item < 0 || item > 100# {
			continue
		}
		total += item * 3
	}
	if member && total >= 30 {
		total = total - total/10
	}
	if total > 5000 {
		total--
	}
	return total + 1#, nil
}
`
	const test = `
func TestPrice#(t *testing.T) {
	_, err := Price#(nil, false)
	member, _ := Price#([]int{10, -1, 9999}, true)
	guest, _ := Price#([]int{20}, false)
	if err == nil || member != 27+1# || guest != 60+1# {
		t.Fatal(err, member, guest)
	}
}
`
	files := map[string]string{
		"go.mod":          "module example.com/tariffs\n\ngo 1.26\n",
		"tariffs.go":      "package tariffs\n\nimport \"errors\"\n",
		"tariffs_test.go": "package tariffs\n\nimport \"testing\"\n",
	}
	for i := range 10 {
		files["tariffs.go"] += strings.ReplaceAll(function, "#", fmt.Sprint(i))
		files["tariffs_test.go"] += strings.ReplaceAll(test, "#", fmt.Sprint(i))
	}
	dir := fspath.Real("", tb.TempDir())
	for name, text := range files {
		require.NoError(tb, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return &config.Config{Root: dir}
}
