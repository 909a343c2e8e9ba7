package gobuild_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/input"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/reuse"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/gittest"
)

func TestMain(m *testing.M) {
	gittest.Isolate()
	os.Exit(m.Run())
}

type files = map[string]string

const (
	goMod     = "module m\n\ngo 1.26\n"
	pkg       = "package m\n"
	usesDep   = "package m\n\nimport _ \"dep\"\n"
	needsDep  = goMod + "require dep v0.0.0\nreplace dep => ../dep\n"
	depMod    = "module dep\n\ngo 1.26\n"
	ignored   = " (ignored or untracked)"
	outside   = " (outside the input)"
	taggedPkg = "//go:build extra\n\npackage m\n"
)

// scene is a module m in a checkout, with a go-test check. Its files may lie beside the checkout.
type scene struct {
	files files
	// links maps a symlink to its target.
	links  files
	ignore string
	// run follows `go test`, unless it starts with `make`.
	run   string
	check config.Check
	// during stands for the run, whose output names m and the packages.
	during   func(*gittest.Repo)
	packages string
}

func (s scene) bind(t *testing.T) (*gittest.Repo, declared.Check) {
	t.Helper()
	repo := gittest.At(t, filepath.Join(t.TempDir(), "repo"))
	repo.Init()
	for _, set := range []files{{"go.mod": goMod, "m.go": pkg, ".gitignore": strings.ReplaceAll(s.ignore, " ", "\n")}, s.files} {
		for name, content := range set {
			repo.Write(name, content)
		}
	}
	for name, target := range s.links {
		repo.Symlink(name, target)
	}
	repo.Commit()
	check := s.check
	if !strings.HasPrefix(s.run, "make") {
		s.run = "go test " + s.run
	}
	for word := range strings.FieldsSeq(s.run) {
		check.Run = append(check.Run, config.Word(word))
	}
	check.Label, check.Producer = "unit", config.ProducerGoTest
	check.Env = map[string]config.Word{"GOENV": config.Word(repo.Path("../goenv")), "GOFLAGS": s.check.Env["GOFLAGS"], "GOWORK": "", "GOPROXY": "off", "CGO_ENABLED": "1"}
	check, err := check.Completed()
	require.NoError(t, err)
	return repo, declared.FromConfig(t.Context(), &config.Config{Root: repo.Dir, Checks: []config.Check{check}})[0]
}

func (s scene) judge(t *testing.T) declared.Built {
	t.Helper()
	repo, check := s.bind(t)
	in, fault := input.Locate(t.Context(), check.Cwd, check.Mode)
	require.Nil(t, fault)
	snapshot, fault := in.Snapshot(t.Context(), check.Check)
	require.Nil(t, fault)
	check = check.WithBuild(t.Context())
	if s.during != nil {
		s.during(repo)
	}
	return check.JudgeBuild(t.Context(), digest.Key{1}, snapshot, strings.Fields("m "+s.packages), outcome.Result{Outcome: outcome.Pass})
}

func TestWhatIsNotTheInputDoesNotPass(t *testing.T) {
	type row struct {
		scene
		want string
	}
	for name, c := range map[string]row{
		"sources": {scene{ignore: "x*", files: files{
			"x.go": pkg, "x.s": "", "x.syso": "", "x.c": "", "x.h": "", "xcgo.go": "package m\n\nimport \"C\"\n", "x.txt": "", "x_plan9.go": pkg,
		}}, "x.c, x.go, x.h, x.s, x.syso, xcgo.go" + ignored},
		"tests and embedded files": {scene{ignore: "x*", files: files{
			"x_test.go": pkg, "xx_test.go": "package m_test\n", "assets/a": "", "assets/x": "", "x1": "", "x2": "",
			"m.go":      pkg + "import _ \"embed\"\n//go:embed assets/*\nvar a string\n",
			"a_test.go": pkg + "import _ \"embed\"\n//go:embed x1\nvar b string\n",
			"b_test.go": "package m_test\nimport _ \"embed\"\n//go:embed x2\nvar c string\n",
		}}, "assets/x, x1, x2, x_test.go, xx_test.go" + ignored},
		"headers in other folders": {scene{ignore: "x*", files: files{
			"c.go": pkg + "// #cgo CFLAGS: -I${SRCDIR}/inc -I ../system\n// #include <a.h>\n// #include <s.h>\nimport \"C\"\n", "a.s": "#include \"asm/x.h\"\n",
			"inc/a.h": "#include \"sub/b.h\"\n", "inc/sub/b.h": "#include \"x.h\"\n#include <a.h>\n", "inc/sub/x.h": "", "inc/xunused.h": "", "asm/x.h": "", "../system/s.h": "",
		}}, "asm/x.h, inc/sub/x.h" + ignored},
		"a package that a pattern finds": {scene{ignore: "x", run: "./...", files: files{"x/x.go": pkg}}, "x/x.go" + ignored},
		"a go.mod that hides a package":  {scene{ignore: "a/go.mod", run: "./...", files: files{"a/go.mod": depMod, "a/b/b.go": pkg}}, "a/go.mod" + ignored},
		"the module's files":             {scene{ignore: "go.*", files: files{"go.sum": ""}}, "go.mod, go.sum" + ignored},
		"another source of ignores":      {scene{files: files{"x.go": pkg, ".git/info/exclude": "x.go"}}, "x.go" + ignored},
		"outputs":                        {scene{check: config.Check{Outputs: []string{"m.go"}}}, "m.go (left out by `outputs`)"},
		"tags in argv":                   {scene{ignore: "x*", run: ". -tags extra", files: files{"x.go": taggedPkg}}, "x.go" + ignored},
		"tags by go env -w":              {scene{ignore: "x*", files: files{"x.go": taggedPkg, "../goenv": "GOFLAGS=-tags=extra\n"}}, "x.go" + ignored},
		"-race":                          {scene{ignore: "x*", run: "-race", files: files{"x.go": "//go:build race\n\n" + pkg}}, "x.go" + ignored},
		"-C and -modfile": {scene{ignore: "x*", run: "-C a -modfile x.mod", files: files{"a/go.mod": goMod, "a/a.go": pkg, "a/x.mod": goMod, "x.go": pkg}},
			"a/x.mod" + ignored},
		"an overlay": {scene{
			files: files{"../o.json": `{"Replace": {"m.go": "../other.go"}}`, "../other.go": pkg},
			check: config.Check{Env: map[string]config.Word{"GOFLAGS": "-overlay=../o.json"}},
		}, "../o.json, ../other.go" + outside},
		"vendor": {scene{ignore: "vendor", files: files{
			"go.mod": goMod + "require dep v1.0.0\n", "m.go": usesDep, "vendor/dep/d.go": pkg, "vendor/modules.txt": "# dep v1.0.0\n## explicit\ndep\n",
		}}, "vendor/dep/d.go, vendor/modules.txt" + ignored},
		"a replace target": {scene{files: files{"go.mod": needsDep, "m.go": usesDep, "../dep/go.mod": depMod, "../dep/d.go": pkg, "../dep/d_test.go": pkg}},
			"../dep/d.go, ../dep/go.mod" + outside},
		"a workspace above": {scene{files: files{"../go.work": "go 1.26\nuse ./repo\nuse ./dep\n", "../go.work.sum": "", "../dep/go.mod": depMod}},
			"../dep/go.mod, ../go.work" + outside},
		"an ignored workspace": {scene{ignore: "go.work", files: files{"go.work": "go 1.26\nuse .\n"}}, "go.work" + ignored},
		"links": {scene{ignore: "x*", files: files{"../a.txt": pkg, "b.txt": pkg}, links: files{"a.go": "../a.txt", "x.go": "b.txt"}},
			"x.go" + ignored + ", and ../a.txt" + outside},
		"source-only": {scene{ignore: "x*", files: files{"a/go.mod": strings.Replace(needsDep, "../dep", "../xdep", 1), "a/x.go": usesDep, "xdep/go.mod": depMod, "xdep/d.go": pkg},
			check: config.Check{Cwd: "a", SourceOnly: "a"}}, "xdep/d.go, xdep/go.mod" + outside},
		"deleted by the run": {scene{ignore: "x*", files: files{"x.go": pkg}, during: func(r *gittest.Repo) { r.Remove("x.go") }}, "x.go" + ignored},
		"made by a wrapper":  {scene{run: "make", during: func(r *gittest.Repo) { r.Write("x.go", pkg) }}, "x.go" + ignored},
		"a wrapper's tags": {scene{ignore: "x*", run: "make", packages: "m/a", files: files{"a/x.go": taggedPkg, "xunused/x.go": pkg}},
			"a/x.go (ignored or untracked, if `run` sets the tags for it)"},
		"a wrapper's other module": {scene{ignore: "x*", run: "make", packages: "dep/b", files: files{"a/go.mod": depMod, "a/b/x.go": pkg}}, "a/b/x.go" + ignored},
	} {
		t.Run(strings.ReplaceAll(name, " ", "-"), func(t *testing.T) {
			t.Parallel()
			result := c.judge(t).Result
			require.Equal(t, "error [undeclared-build-input]", fmt.Sprint(result.Outcome, " ", result.Reasons), result.Diagnostics)
			assert.Contains(t, result.Diagnostics[0], "also used "+c.want+";")
		})
	}
}

func TestNoAnswerFromGoIsNoPass(t *testing.T) {
	for name, s := range map[string]scene{
		"broken go.mod":      {files: files{"go.mod": "canary"}},
		"missing import":     {files: files{"m.go": usesDep}},
		"broken before":      {files: files{"m.go": usesDep}, during: func(r *gittest.Repo) { r.Write("m.go", pkg) }},
		"unlisted package":   {packages: "m/a", files: files{"a/a.go": pkg}},
		"a wrapper's secret": {run: "make", packages: "elsewhere/a"},
		"bad flag":           {check: config.Check{Env: map[string]config.Word{"GOFLAGS": "-canary"}}},
	} {
		t.Run(strings.ReplaceAll(name, " ", "-"), func(t *testing.T) {
			t.Parallel()
			result := s.judge(t).Result
			assert.Equal(t, "error [go-build-unknown]", fmt.Sprint(result.Outcome, " ", result.Reasons))
			assert.NotContains(t, fmt.Sprint(result), "canary")
		})
	}
}

func TestWhatIsDeclaredPassesAndIsNamed(t *testing.T) {
	t.Parallel()
	s := scene{
		ignore: "x* go.work.sum",
		files: files{
			"go.mod": needsDep, "m.go": usesDep, "x.go": pkg, "xx.go": pkg, "../dep/go.mod": depMod, "../dep/d.go": pkg,
			"go.work": "go 1.26\nuse .\n", "go.work.sum": "",
		},
		check:  config.Check{BuildInputs: []string{"../dep", "x.go"}, Reuse: &config.Reuse{Inputs: []string{"xx.go"}}},
		during: func(r *gittest.Repo) { r.Write("x.go", pkg+"\n") },
	}
	result := s.judge(t).Result
	require.Equal(t, outcome.Pass, result.Outcome, result.Diagnostics)
	require.Len(t, result.Warnings, 2)
	assert.Contains(t, result.Warnings[0], "no part of the input: ../dep/d.go, ../dep/go.mod, x.go, xx.go")
	assert.Contains(t, result.Warnings[1], "changed during the run: x.go")
	var names []string
	for _, field := range result.GoBuild {
		names = append(names, field.Name)
	}
	assert.Subset(t, names, []string{"go:GOOS", "go:GOWORK", "go:go.work", "go:module:dep", "go:file:x.go", "go:file:xx.go"})
}

func TestAWrapperSaysWhatIsNotKnown(t *testing.T) {
	t.Parallel()
	built := scene{run: "make", packages: "dep", files: files{"a/go.mod": depMod, "a/a.go": pkg}, during: func(r *gittest.Repo) {
		r.Write("x.go", pkg)
		r.Remove("x.go")
	}}.judge(t)
	require.Equal(t, outcome.Pass, built.Result.Outcome, built.Result.Diagnostics)
	require.Len(t, built.Result.Warnings, 2)
	assert.Contains(t, built.Result.Warnings[0], "changed during the run: ./")
	assert.Contains(t, built.Result.Warnings[1], "is not `go test` itself")
	assert.False(t, built.Foreseen, "reuse would not see the module in a")
}

func TestALookLeavesGoModAlone(t *testing.T) {
	t.Parallel()
	const untidy = goMod + "replace dep => ../dep\n"
	repo, check := scene{run: "-mod=mod", files: files{"go.mod": untidy, "m.go": usesDep, "../dep/go.mod": depMod, "../dep/d.go": pkg}}.bind(t)
	check.WithBuild(t.Context())
	assert.Equal(t, untidy, repo.Read("go.mod"))
}

func TestReuseSeesEachField(t *testing.T) {
	t.Parallel()
	repo, check := scene{
		ignore: "x*",
		files:  files{"m.go": usesDep, "x.go": pkg, "../dep/go.mod": depMod, "../dep/d.go": pkg, "../go.work": "go 1.26\nuse ./repo\nuse ./dep\n"},
		check:  config.Check{Reuse: &config.Reuse{}},
	}.bind(t)
	before := check.Observe(t.Context())
	require.Nil(t, reuse.Stable(before, check.Observe(t.Context())))
	for name, content := range (files{"x.go": pkg + "\n", "xx.go": pkg, "../dep/d.go": pkg + "\n", "../go.work.sum": "", "../goenv": "CGO_CFLAGS=-O1\n"}) {
		repo.Write(name, content)
	}
	after := check.Observe(t.Context())
	before.Files = nil // so that only values count, as they do between calls
	refusal := reuse.Stable(before, after)
	require.NotNil(t, refusal)
	assert.Equal(t, []string{"go:CGO_CFLAGS", "go:file:x.go", "go:file:xx.go", "go:go.work", "go:module:dep"}, refusal.Fields)

	repo.Write("../go.work", "broken")
	assert.Contains(t, check.Observe(t.Context()).Unknown, "go:build")
}

func TestReuseSeesAllOfALocalModule(t *testing.T) {
	t.Parallel()
	s := scene{
		ignore: "x*",
		files: files{
			"go.mod": needsDep + "replace unused => ../unused\nreplace gone => ../gone\nreplace inner => ./inner\nreplace above => ../\n", "m.go": usesDep,
			"go.work":       "go 1.26\nuse .\nreplace other => ../other\n",
			"../dep/go.mod": depMod, "../dep/d.go": pkg, "../unused/go.mod": goMod, "../other/go.mod": goMod, "inner/go.mod": goMod, "../go.mod": goMod,
		},
		check: config.Check{Reuse: &config.Reuse{}},
	}
	repo, check := s.bind(t)
	require.NoError(t, syscall.Mkfifo(repo.Path("../dep/pipe"), 0o600))
	before := check.Observe(t.Context())
	require.Empty(t, before.Unknown)
	before.Files = nil
	repo.Write("../dep/.git/index", "")
	repo.Write("inner/x", "")
	require.Nil(t, reuse.Stable(before, check.Observe(t.Context())))

	for _, name := range []string{"../dep/testdata/a", "../unused/a", "../other/a"} {
		repo.Write(name, "")
	}
	refusal := reuse.Stable(before, check.Observe(t.Context()))
	require.NotNil(t, refusal)
	assert.Equal(t, []string{"go:module:above", "go:module:dep", "go:module:other", "go:module:unused"}, refusal.Fields)
}
