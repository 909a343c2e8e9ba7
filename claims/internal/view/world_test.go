package view_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/claims/internal/view"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/itf"
)

// markup would run, load or close something wherever a page failed to escape it.
const markup = `"'></script></style></title></details><img src=x onerror="window.ran=1"><script>window.ran=1</script>{{.}}`

// world is a config and a run in which all passed, for a test to spoil.
type world struct {
	t        testing.TB
	config   config.Config
	run      result.Run
	now      result.Input
	against  *result.Run
	findings []claims.Finding
	folder   string
}

func newWorld(t testing.TB) *world {
	input := result.Input{Tree: "tree", Config: "config"}
	w := &world{t: t, now: input, folder: t.TempDir(), run: result.Run{State: result.Finished, Profile: "ci", Seed: "1", Input: input}}
	w.config = config.Config{Root: "/tank", Models: []config.Model{{Name: "tank"}}}
	replay := w.add("replay:tank")
	replay.Actions = map[string]int{"fill": 4000, "drain": 1000, "leak": 1}
	replay.Counts = map[string]int{"transitions": 12, "replayed": 12, "paths": 3, "steps": 5001}
	mutant := w.add("mutant:overflow")
	mutant.Detail, mutant.KilledBy = "tank.go:11: Takes too much.\n- level > limit\n+ level > limit+1\n--- FAIL: TestConforms", "replay:tank"
	w.claim("drains", "pipes", "test:./tank:TestDrain")
	w.claim("fills", "pumps", "test:./tank:TestFill")
	return w
}

func (w *world) add(id string) *result.Result {
	kind, _, _ := result.SplitID(id)
	w.run.Planned = append(w.run.Planned, id)
	w.run.Results = append(w.run.Results, result.Result{ID: id, Kind: kind, Outcome: result.Pass, Tree: w.run.Input.Tree})
	return &w.run.Results[len(w.run.Results)-1]
}

// claim adds an example claim, and a pass of the test that it cites.
func (w *world) claim(id, area, test string) *config.Claim {
	w.add(test)
	w.config.Claims = append(w.config.Claims, config.Claim{
		ID: id, Statement: "The tank " + id + ".", Area: area, Layer: config.LayerExample, Evidence: []string{test}, NotVerified: []string{"Other levels."},
	})
	return &w.config.Claims[len(w.config.Claims)-1]
}

func (w *world) result(id string) *result.Result {
	for i, r := range w.run.Results {
		if r.ID == id {
			return &w.run.Results[i]
		}
	}
	require.FailNow(w.t, "no result "+id)
	return nil
}

func (w *world) fail(id string) *result.Result {
	r := w.result(id)
	r.Outcome, r.Reason = result.Fail, "it broke"
	return r
}

// trace stores a run of the tank in which the level takes the given values.
func (w *world) trace(label string, levels ...int64) string {
	trace := &itf.Trace{Vars: []string{"tank"}}
	for i, level := range levels {
		tank := value.Record(value.Field{Name: "label", Value: value.Str(label)}, value.Field{Name: "level", Value: value.Int(level)})
		trace.States = append(trace.States, itf.State{Action: []string{"init", "fill"}[min(i, 1)], Vars: map[string]itf.Value{"tank": tank}})
	}
	file, err := os.CreateTemp(w.folder, "*.itf.json")
	require.NoError(w.t, err)
	defer file.Close()
	require.NoError(w.t, trace.Write(file))
	return filepath.Base(file.Name())
}

// diverge has the replay fail at step 2 of 3.
func (w *world) diverge() *world {
	r := w.fail("replay:tank")
	r.Trace, r.Actions = w.trace("main", 0, 1, 3, 77), nil
	r.Fault = &result.Fault{Step: 2, Differences: []result.Difference{{Path: "tank.level", Model: "3", Code: "4"}}}
	return w
}

// withMarkup puts markup, and a word too long for any screen, wherever a user's text can go.
func (w *world) withMarkup() *world {
	id := "test:./tank:" + markup + fmt.Sprintf("%0200d", 0)
	c := w.claim(markup, markup, id)
	c.Statement, c.NotVerified, c.Assumptions = markup, []string{markup}, []string{"a"}
	w.config.Root, w.config.Assumptions = "/<i>tank", []config.Assumption{{ID: "a", Statement: markup}}
	r := w.fail(id)
	r.Reason, r.Detail, r.Reproduce, r.Trace = markup, markup, markup, w.trace(markup, 0, 1)
	r.Fault = &result.Fault{Step: 1, Differences: []result.Difference{{Path: markup, Model: markup, Code: markup}}}
	r.Mutants, r.Tools = []result.Mutant{{ID: markup, Diff: "-" + markup + "\n+x\n"}}, map[string]string{markup: markup}
	w.result("replay:tank").Actions = map[string]int{markup: 1}
	w.findings = []claims.Finding{{Outcome: result.Fail, File: markup, Message: markup}}
	w.against = &result.Run{Profile: markup, Planned: []string{"test:" + markup}}
	return w
}

func (w *world) withClaims(total int) *world {
	for i := len(w.config.Claims); i < total; i++ {
		w.claim(fmt.Sprintf("holds-%d", i), fmt.Sprintf("area-%d", i%10), fmt.Sprintf("test:./tank:Test%d", i))
	}
	return w
}

func (w *world) html() string {
	a := claims.Assess(&w.config, w.run, w.now).With(w.findings)
	html, err := view.Render(view.Input{Config: &w.config, Assessment: a, Against: w.against, Folder: w.folder})
	require.NoError(w.t, err)
	return string(html)
}
