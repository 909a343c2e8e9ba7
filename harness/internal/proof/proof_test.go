package proof

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/gittest"
	"github.com/surety/surety/internal/lean"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/tree"
)

const soundFile = "Rules/Sound.lean"

var sound = config.Theorem{
	Name: "double_even", Guards: "double", Defect: "triple", Refutation: "triple_odd",
	Digest: "b286d1df08e95681712a61a22e37eb75a20dcc372e549a0667a31591761fa572",
}

// project is a copy of testdata/rules, of which only the sound theorem is listed.
type project struct {
	config.Proof
	t     *testing.T
	files *gittest.Repo
}

func newProject(t *testing.T) *project {
	p := &project{t: t, files: gittest.At(t, t.TempDir())}
	p.Proof = config.Proof{Name: "rules", Dir: ".", Modules: []string{"Rules.Sound"}, Theorems: []config.Theorem{sound}, Timeout: time.Hour}
	require.NoError(t, os.CopyFS(p.files.Dir, os.DirFS("testdata/rules")))
	return p
}

func (p *project) edit(file, old, put string) {
	text := p.files.Read(file)
	require.Equal(p.t, 1, strings.Count(text, old), old)
	p.files.Write(file, strings.Replace(text, old, put, 1))
}

// audit also demands that the project's folder is left as it was.
func (p *project) audit() []result.Result {
	before, err := tree.Directory(p.t.Context(), p.files.Dir, tree.Options{})
	require.NoError(p.t, err)
	results, _ := Audit(p.t.Context(), p.files.Dir, p.Proof)
	after, err := tree.Directory(p.t.Context(), p.files.Dir, tree.Options{})
	require.NoError(p.t, err)
	assert.Empty(p.t, append(tree.Changed(before, after), tree.Touched(before, after)...))
	return results
}

func (p *project) expect(outcome result.Outcome, reason string) {
	p.t.Helper()
	r := p.audit()[0]
	assert.Equal(p.t, outcome, r.Outcome, "%s\n%s", r.Reason, r.Detail)
	assert.Regexp(p.t, reason, r.Reason)
}

func TestTheScanRefusesEachEscape(t *testing.T) {
	for word, line := range map[string]string{
		"unsafe":         "unsafe def f := 0",
		"implemented_by": "attribute [implemented_by triple] double",
		"extern":         `@[inline,extern"c_f"] def f := 0`,
		"csimp":          `def quote := '"' @[csimp] theorem t : @double = @triple := assumed -- "`,
	} {
		p := newProject(t)
		p.files.Write("Unlisted/Main.lean", "\n"+line)
		p.expect(result.Fail, "^Unlisted/Main.lean:2 has the word "+word)
	}
	assert.NoError(t, scan(".", lean.Sources{"A.lean": []byte("def external := is_unsafe"), "README.md": []byte("unsafe")}))
}

func TestAProjectThatCannotBeAuditedDoesNotPass(t *testing.T) {
	for reason, change := range map[string]func(*project){
		"lean-toolchain names": func(p *project) { p.files.Write("lean-toolchain", "leanprover/lean4:v4.0.0\n") },
		"only on Lean's core":  func(p *project) { p.edit("lakefile.toml", "\n\n", "\n[[require]]\nname = 'other'\npath = 'other'\n") },
		"there is no lakefile": func(p *project) { p.files.Remove("lakefile.toml") },
		"no such file":         func(p *project) { p.Dir = "gone" },
		"neither a file nor":   func(p *project) { p.files.Symlink("Linked", "Rules") },
	} {
		p := newProject(t)
		change(p)
		p.expect(result.Inconclusive, reason)
	}
	p := newProject(t)
	p.Modules = []string{"Sound.Rules"}
	p.expect(result.Fail, "the module Sound.Rules has no source")
}

func TestOnlyLeansOwnWordIsAFinding(t *testing.T) {
	const warning = "warning: A.lean:1:8: declaration uses `sorry`"
	outcome := func(err error) result.Outcome { return conclude(result.Result{}, err).Outcome }
	one := proc.Exit{Code: 1}
	assert.Equal(t, result.Pass, outcome(judgeBuild(proc.Exit{}, "", nil)))
	assert.Equal(t, result.Fail, outcome(judgeBuild(one, warning, nil)))
	assert.Equal(t, result.Fail, outcome(judgeBuild(proc.Exit{}, warning, nil)))
	for i, err := range []error{
		judgeBuild(one, "error: Lean exited with code 137", nil),
		judgeBuild(one, "error: lakefile.lean:1:0: unexpected token", nil),
		judgeBuild(proc.Exit{TimedOut: true}, "", nil),
		judgeBuild(proc.Exit{Code: -1, Signal: "SIGKILL"}, warning, nil),
		judgeBuild(proc.Exit{}, "", errors.New("output lost")),
		judgeRecheck(one, "could not find any oleans", nil),
		judgeRecheck(proc.Exit{TimedOut: true}, "", nil),
	} {
		assert.Equal(t, result.Inconclusive, outcome(err), i)
	}
}

func soundFacts() facts {
	theorem, definition := declaration{Kind: "theorem", Own: true}, declaration{Kind: "definition", Own: true}
	return facts{
		Theorem: theorem, Guards: definition, Defect: definition, Refutation: theorem,
		Statement: []string{"s"}, MentionsGuarded: true, SameType: true, Refutes: true,
	}
}

func TestAPassNeedsEveryFact(t *testing.T) {
	theorem := sound
	theorem.Digest = digest.Of(soundFacts().Statement...)
	require.NoError(t, judge(theorem, soundFacts()))
	for i, spoil := range []func(*facts){
		func(f *facts) { f.Theorem.Kind = "axiom" },
		func(f *facts) { f.Theorem.Axioms = []string{"propext", "other"} },
		func(f *facts) { f.Guards.Own = false },
		func(f *facts) { f.Defect.Kind = "opaque" },
		func(f *facts) { f.Refutation.Axioms = []string{"sorryAx"} },
		func(f *facts) { f.Statement = []string{"other"} },
		func(f *facts) { f.MentionsGuarded = false },
		func(f *facts) { f.SameType = false },
		func(f *facts) { f.Refutes = false },
	} {
		f := soundFacts()
		spoil(&f)
		assert.Equal(t, result.Fail, conclude(result.Result{}, judge(theorem, f)).Outcome, i)
	}
}

func TestTheCanaryMustBeRefusedForItsSorry(t *testing.T) {
	f := soundFacts()
	assert.ErrorContains(t, judgeCanary(f), "did not see the sorry")
	assert.ErrorContains(t, judgeCanary(facts{}), "did not see the sorry")
	f.Theorem.Axioms = []string{"propext", "sorryAx"}
	assert.NoError(t, judgeCanary(f))
}

func TestFactsMustBeThoseThatWereAskedFor(t *testing.T) {
	const whole = `{"theorems":[{"name":"double_even"}]}`
	r, err := parseReport([]byte(whole), []config.Theorem{sound})
	require.NoError(t, err)
	assert.Error(t, judge(sound, r.Theorems[0]), "no facts are no pass")
	for _, output := range []string{"", "{}", whole + whole, "warning\n" + whole, `{"theorems":[{"name":"other"}]}`} {
		_, err := parseReport([]byte(output), []config.Theorem{sound})
		assert.Error(t, err, output)
	}
}
