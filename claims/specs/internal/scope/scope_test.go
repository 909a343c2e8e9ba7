package scope_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims/specs/internal/scope"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gittest"
	"github.com/surety/surety/seeds"
)

func TestMain(m *testing.M) {
	gittest.Isolate()
	m.Run()
}

// oracle is a checkout with awkward names, and a project at its top and another in "a".
type oracle struct {
	repo     *gittest.Repo
	listings map[string]*scope.Files
}

func newOracle(t *testing.T) oracle {
	o := oracle{gittest.New(t), map[string]*scope.Files{}}
	for _, dir := range []string{"", "a/", "a/b/", "a/b/a/", "ab/", "[ab]/", "[ab]/b/", "C/"} {
		for _, name := range []string{"x.go", "Y.GO", "é", "*", "a b", "-", "]", ".h"} {
			o.repo.Write(dir+name, "")
		}
	}
	o.repo.Git("update-index", "--add", "--cacheinfo", "160000,"+o.repo.Commit()+",sub")
	for _, dir := range []string{".", "a"} {
		var err error
		o.listings[dir], err = scope.List(t.Context(), o.repo.Path(dir))
		require.NoError(t, err)
	}
	return o
}

// differs says how the matcher departs from git, if it does.
func (o oracle) differs(dir string, pathspecs ...string) string {
	out, refused := o.repo.Try(append([]string{"-C", dir, "ls-files", "-z", "--"}, pathspecs...)...)
	var want []string
	if refused == nil {
		want = strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
		slices.Sort(want)
	}
	got, err := o.listings[dir].Match(&spec.Spec{Scope: pathspecs})
	if !slices.Equal(got, want) {
		return fmt.Sprintf("%q in %s: got %q (%v), git has %q (%v)", pathspecs, dir, got, err, want, refused)
	}
	return ""
}

func TestMatchAgreesWithGitOnExamples(t *testing.T) {
	o := newOracle(t)
	for line := range strings.SplitSeq(`a|a/|./a//b/../b/.|x.go/|.|..|../C|../../out|*.go|a/*|*/|a*/x.go|?|??|[ab]|[ab]/b|[!a]/*|[]-]|[[:upper:]]*|[[:no:]]|[a|`+
		`\*|x\|sub|sub/|su*|*ub|:/C|:(top)a/b|:(literal)*|:(icase)c/y.go|:(icase)*.go|:(icase)[b-d]/*|:(glob)*.go|:(glob)**/x.go|:(glob)a/**|`+
		`:(glob)a/**/x.go|:(glob)*/?|:(glob)a[/]x.go|:(glob)**.go|:(glob,icase)**/y.go|:!a|:^*.go|.,:(exclude)b/|*.go,:!a*,C|`+o.repo.Path("a/b"), "|") {
		pathspecs := []string{line}
		if !strings.Contains(line, "glob,") {
			pathspecs = strings.Split(line, ",")
		}
		assert.Empty(t, o.differs(".", pathspecs...))
		assert.Empty(t, o.differs("a", pathspecs...))
	}
}

func TestMatchAgreesWithGit(t *testing.T) {
	o := newOracle(t)
	part := gen.OneConstOf("a", "b", "c", "x.go", "*", "*", "**", "?", "??", "*.go", "a*", "*b", "[ab]", "[!b]*", "[a-c]", "[[:alpha:]].*", `\*`, ".", "")
	magic := gen.OneConstOf("", "", ":(glob)", ":(glob)", ":(icase)", ":(literal)", ":/", ":(icase,glob)")
	seeds.Check(t, prop.ForAll(func(dir, magic string, depth int, parts []string, excluded string) string {
		pathspecs := []string{magic + "./"[:2*strings.Count(magic, "(")] + strings.TrimLeft(strings.Join(parts[:depth], "/"), "/")}
		if pathspecs[0] == "" {
			pathspecs[0] = "."
		}
		if excluded != "" {
			// Git skips the start that its other pathspecs share, even in one that excludes, so a
			// second one that shares nothing is added.
			pathspecs = append(pathspecs, ":!"+excluded, ":/none")
		}
		return o.differs(dir, pathspecs...)
	}, gen.OneConstOf(".", "a"), magic, gen.IntRange(1, 3), gen.SliceOfN(3, part), gen.OneConstOf("", "", "", "b", "*.go", "a/b/")),
		seeds.Oracle("git ls-files"), seeds.Cases(200))
}

func TestCheckWarnsOfWhatMatchesNothingAndRefusesWhatItCannotRead(t *testing.T) {
	repo := gittest.New(t)
	for _, name := range []string{"src/a.go", "build/a.o", "specs/a.receipt.json", "specs/a.proofs-unit.json"} {
		repo.Write(name, "")
	}
	repo.Write(".gitignore", "build\n")
	files, err := scope.List(t.Context(), repo.Dir)
	require.NoError(t, err)
	s := &spec.Spec{Path: "specs/a.md", Lines: map[string]int{"Scope": 2}, Scope: []string{"src", "build", "specs"}}
	warnings, err := files.Check(s)
	require.NoError(t, err)
	assert.Equal(t, `[specs/a.md:2: Scope "build" matches no file specs/a.md:2: Scope "specs" matches no file]`, fmt.Sprint(warnings))
	s.Scope = []string{":(attr:text)src"}
	_, err = files.Check(s)
	assert.ErrorContains(t, err, `specs/a.md:2: Scope ":(attr:text)src": the magic "attr:text" is not supported`)
}

// FuzzMatch holds the narrowed search against a look at every file.
func FuzzMatch(f *testing.F) {
	dir := gittest.At(f, f.TempDir())
	var all []string
	for i := range 20 {
		all = append(all, fmt.Sprintf("[ab]/c/%d.go", i), fmt.Sprintf("a/%d", i))
	}
	for _, name := range all {
		dir.Write(name, "")
	}
	files, err := scope.List(f.Context(), dir.Dir)
	require.NoError(f, err)
	for _, seed := range []string{"[ab]/c", "*1.go", ":(glob)**/a/1", `*\1`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, pathspec string) {
		s := &spec.Spec{Scope: []string{pathspec}}
		got, err := files.Match(s)
		if err != nil {
			require.ErrorAs(t, err, new(*config.Error))
		}
		want, _ := files.Among(s, all)
		require.ElementsMatch(t, want, got)
	})
}
