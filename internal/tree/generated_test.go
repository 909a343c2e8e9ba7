package tree_test

import (
	"fmt"
	"maps"
	"math/rand"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/tree"
	"github.com/surety/surety/seeds"
)

// blob is a file's kind, and its text behind some padding. A link has no padding.
type blob struct {
	kind    string
	padding int
	text    string
}

func (b blob) content() string { return strings.Repeat("p", b.padding) + b.text }

type layout map[string]blob

func drawOne[T any](r *rand.Rand, choices ...T) T { return choices[r.Intn(len(choices))] }

// drawBlob pads to sizes around that of the buffer through which files are read.
func drawBlob(r *rand.Rand) blob {
	b := blob{kind: drawOne(r, "regular", "regular", "executable", "symlink"), text: drawOne(r, "a", "b", "a\n", "a\r\n", "../a")}
	if b.kind != "symlink" && r.Intn(2) == 0 {
		b.padding, b.text = drawOne(r, 0, 1<<16-1, 1<<16, 1<<17), drawOne(r, "", "a", "b", "\x00\xff")
	}
	return b
}

// put adds a file in the place of whatever is above or below its path.
func (l layout) put(r *rand.Rand) {
	var parts []string
	for range 1 + r.Intn(3) {
		parts = append(parts, drawOne(r, "a", "a", "a.b", "a-b", "a0", "a b", "a\nb", `"a"`, "-a", "字"))
	}
	path := strings.Join(parts, "/")
	maps.DeleteFunc(l, func(old string, _ blob) bool {
		return strings.HasPrefix(old, path+"/") || strings.HasPrefix(path, old+"/")
	})
	l[path] = drawBlob(r)
}

func drawLayout(r *rand.Rand) layout {
	l := layout{}
	for range 1 + r.Intn(8) {
		l.put(r)
	}
	return l
}

// edited keeps most files. Of some it changes only the kind, and of the longest only the last byte.
func (l layout) edited(r *rand.Rand) layout {
	l = maps.Clone(l)
	for range r.Intn(4) {
		path := drawOne(r, slices.Sorted(maps.Keys(l))...)
		switch b := l[path]; r.Intn(4) {
		case 0:
			l.put(r)
		case 1:
			if b.kind = drawBlob(r).kind; b.kind != "symlink" || b.padding == 0 && b.text != "" && b.text[0] != 0 {
				l[path] = b
			}
		case 2:
			path = slices.MaxFunc(slices.Sorted(maps.Keys(l)), func(a, b string) int { return l[a].padding - l[b].padding })
			b = l[path]
			b.text = b.text[:max(len(b.text)-1, 0)] + "z"
			l[path] = b
		case 3:
			if len(l) > 1 {
				delete(l, path)
			}
		}
	}
	return l
}

// lay makes the folder hold exactly these files, beside its repository.
func (f fixture) lay(l layout) {
	entries, err := os.ReadDir(f.Dir)
	require.NoError(f.t, err)
	for _, entry := range entries {
		if entry.Name() != ".git" {
			f.Remove(entry.Name())
		}
	}
	for path, b := range l {
		if b.kind == "symlink" {
			require.NoError(f.t, os.MkdirAll(f.Path(path+"/.."), 0o755))
			f.Symlink(path, b.text)
			continue
		}
		f.Write(path, b.content())
		if b.kind == "executable" {
			f.chmod(path, 0o755)
		}
	}
}

// differences has git hash every file anew, and lists the paths at which that tree is not HEAD's.
func (f fixture) differences() (changedOrGone, added []string) {
	f.Git("read-tree", "--empty")
	f.Git("add", "--all")
	listed := strings.Split(f.Git("diff-index", "--cached", "--no-renames", "--name-status", "-z", "HEAD"), "\x00")
	for pair := range slices.Chunk(listed[:len(listed)-1], 2) {
		if pair[0] == "A" {
			added = append(added, pair[1])
		} else {
			changedOrGone = append(changedOrGone, pair[1])
		}
	}
	return changedOrGone, added
}

func TestSnapshotsAgreeWithGit(t *testing.T) {
	type edit struct {
		format        string
		before, after layout
	}
	repos := map[string]fixture{}
	for _, format := range []string{"sha1", "sha256"} {
		repos[format] = committed(t, "--object-format="+format)
	}
	same := map[bool]int{}
	seeds.Check(t, prop.ForAll(func(e edit) string {
		f := repos[e.format]
		f.lay(e.before)
		f.Git("read-tree", "--empty")
		f.Commit()
		before := f.must(f.try(tree.Options{Untracked: true}))
		f.lay(e.after)
		after := f.must(f.try(tree.Options{Untracked: true}))

		changedOrGone, added := f.differences()
		all := slices.Sorted(slices.Values(slices.Concat(changedOrGone, added)))
		same[len(all) == 0]++
		const facts = "changed %q, not as in HEAD %q then %q, untracked %q, the same %t"
		got := fmt.Sprintf(facts, tree.Changed(before, after), before.Mismatched, after.Mismatched, after.Untracked, before.Fingerprint == after.Fingerprint)
		if want := fmt.Sprintf(facts, all, []string{}, changedOrGone, added, len(all) == 0); got != want {
			return "snapshots: " + got + "\ngit:       " + want
		}
		return ""
	}, func(p *gopter.GenParameters) *gopter.GenResult {
		before := drawLayout(p.Rng)
		return gopter.NewGenResult(edit{drawOne(p.Rng, "sha1", "sha256"), before, before.edited(p.Rng)}, gopter.NoShrinker)
	}), seeds.Cases(60), seeds.Oracle("git add and git diff-index"))
	assert.Len(t, same, 2, "both equal and different trees are compared")
}
