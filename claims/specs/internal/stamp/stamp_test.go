package stamp_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims/specs/internal/scope"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/claims/specs/internal/stamp"
	"github.com/surety/surety/internal/gittest"
	"github.com/surety/surety/internal/textfile"
)

func TestMain(m *testing.M) {
	gittest.Isolate()
	m.Run()
}

const (
	file  = "app/specs/login.md"
	login = "> Scope: src, specs\n## Rules\n- RULE-1: SSO works\n- RULE-2: So does mail\n## Proof\n- PROOF-1 (RULE-1): Log in @manual"
)

// world is a project in a subfolder of a checkout, whose spec was stamped at the first commit.
type world struct {
	*gittest.Repo
	at string
}

func (w world) replace(old, with string) { w.Write(file, strings.Replace(w.Read(file), old, with, 1)) }

// fork commits on a branch from before the stamp, and comes back.
func (w world) fork(name, text string) {
	w.Commit()
	w.Git("switch", "-q", "-c", "side", w.at+"^")
	w.Write(name, text)
	w.Commit()
	w.Git("switch", "-q", "main")
}

func TestWhatMakesAStampStale(t *testing.T) {
	const committed, uncommitted = "touches Scope: src/login.go", "an uncommitted change touches Scope: src/"
	for name, c := range map[string]struct {
		act func(world)
		why string
	}{
		"stamped":     {func(world) {}, ""},
		"other files": {func(w world) { w.Write("src/login.go", ""); w.Write("app/specs/login.receipt.json", ""); w.Commit() }, ""},
		"other rule":  {func(w world) { w.replace("mail", "post") }, ""},
		"merged":      {func(w world) { w.fork("other", ""); w.Git("merge", "-q", "side") }, ""},
		"edited":      {func(w world) { w.Write("app/src/login.go", "3") }, uncommitted},
		"untracked":   {func(w world) { w.Write("app/src/new.go", "") }, uncommitted},
		"deleted":     {func(w world) { w.Git("rm", "-q", "app/src/login.go") }, uncommitted},
		"committed":   {func(w world) { w.Write("app/src/login.go", "3"); w.Commit() }, committed},
		"moved away":  {func(w world) { w.Git("mv", "app/src/login.go", "login.go"); w.Commit() }, committed},
		"undone": {func(w world) {
			w.Write("app/src/login.go", "3")
			w.Commit()
			w.Write("app/src/login.go", "2")
			w.Commit()
		}, committed},
		"merge reverted": {func(w world) {
			w.fork("other", "")
			w.Git("merge", "-qn", "--no-commit", "side")
			w.Write("app/src/login.go", "1")
			w.Commit()
		}, committed},
		"reworded": {func(w world) { w.replace("works", "fails"); w.Commit() }, "RULE-1 was reworded"},
		"spec moved": {func(w world) {
			w.replace(", specs", "")
			w.replace("works", "fails")
			w.Write("app/specs/a/login.md", w.Read(file))
			w.Remove(file)
		}, "RULE-1 was reworded"},
		"narrowed": {func(w world) {
			w.Write("app/src/login.go", "3")
			w.replace("src, specs", "specs")
			w.Commit()
		}, committed},
		"only narrowed": {func(w world) { w.replace("src, specs", "src") }, ""},
		"wrapped":       {func(w world) { w.replace("works", "works\n  except on Sundays") }, "RULE-1 was reworded"},
		"widened":       {func(w world) { w.replace("(RULE-1)", "(RULE-1, RULE-2)") }, "PROOF-1 did not name RULE-2"},
		"widened to new": {func(w world) {
			w.Commit()
			w.replace("RULE-2", "RULE-3")
			w.replace("(RULE-1)", "(RULE-3)")
			w.Commit()
		}, "RULE-3 did not exist"},
		"no Scope":    {func(w world) { w.replace("Scope", "Stack") }, "has no Scope"},
		"empty Scope": {func(w world) { w.replace("src, specs", "typo") }, "matches no file"},
		"unknown":     {func(w world) { w.replace(w.at, "abcdef0123") }, "commit abcdef0123 is unknown"},
		"a branch":    {func(w world) { w.Git("branch", "abcdef0123"); w.replace(w.at, "abcdef0123") }, "is unknown"},
		"rewritten":   {func(w world) { w.Git("commit", "-qa", "--amend", "-m", "again") }, "not an ancestor"},
		"no checkout": {func(w world) { w.Remove(".git") }, "not in a git checkout"},
		"stamped first": {func(w world) {
			w.replace(w.at, w.Git("rev-parse", "HEAD^"))
			w.replace("src, specs", "specs")
			w.Commit()
		}, ""},
		"then reworded": {func(w world) {
			w.replace(w.at, w.Git("rev-parse", "HEAD^"))
			w.replace("src, specs", "specs")
			w.Commit()
			w.replace("works", "fails")
		}, "RULE-1 was reworded"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := world{Repo: gittest.New(t)}
			w.Write("app/src/login.go", "1")
			w.Commit()
			w.Write("app/src/login.go", "2")
			w.Write(file, login)
			w.at = w.Commit()
			w.Write(file, login+"(a@b.c, 2026-01-02, "+w.at+")")
			c.act(w)
			tree, err := spec.Load(w.Path("app"))
			require.NoError(t, err)
			files, err := scope.List(t.Context(), tree.Root)
			require.NoError(t, err)
			verdicts, err := stamp.Judge(t.Context(), files, tree.Specs)
			require.NoError(t, err)
			require.Len(t, verdicts, 1)
			assert.Contains(t, verdicts[0].Reason, c.why)
			assert.Equal(t, c.why == "", verdicts[0].Fresh, verdicts[0].Reason)
		})
	}
}

func TestWriteChangesOnlyTheTag(t *testing.T) {
	made := spec.Stamp{Email: "é@b.c", Date: "2026-01-02", Commit: "abc1234"}
	for _, mark := range []string{"", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"} {
		for _, ending := range []string{"", "\n", "\r\n- PROOF-2 (RULE-1): Other @manual\n"} {
			for old, kept := range map[string]string{"": "", " @manual ": "", " @e2e": " @e2e", " @manual(x@y.z, 2020-01-01, 1234)": ""} {
				// In UTF-16 the first characters hold the bytes of a line end, out of step.
				encode := func(tag string) string {
					return mark + string(textfile.EncodeLike([]byte(mark), "\u0100\u0a05\u0100 🛒\r\n## Proof\n- PROOF-1 (RULE-1): Look"+tag+ending))
				}
				dir := gittest.At(t, t.TempDir())
				dir.Write("specs/a.md", encode(old))
				tree, err := spec.Load(dir.Dir)
				require.NoError(t, err)
				s := tree.Specs[0]
				require.ErrorContains(t, stamp.Write(tree, s, s.Proofs[0], spec.Stamp{Email: "a,b", Date: made.Date, Commit: made.Commit}), "cannot hold the address")
				require.Equal(t, encode(old), dir.Read("specs/a.md"))
				require.NoError(t, stamp.Write(tree, s, s.Proofs[0], made))
				require.Equal(t, encode(kept+" @manual(é@b.c, 2026-01-02, abc1234)"), dir.Read("specs/a.md"))
			}
		}
	}
}
