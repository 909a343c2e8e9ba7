package tree_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/surety/surety/internal/tree"
)

func TestChangedAndTouched(t *testing.T) {
	t.Parallel()
	a := list("a.txt")
	for name, c := range map[string]struct {
		edit             func(fixture)
		changed, touched []string
	}{
		"reading":    {edit: func(f fixture) { f.Read("a.txt") }},
		"an edit":    {edit: func(f fixture) { f.sneak("a.txt", "ONE\ntwo\n") }, changed: a},
		"a mode":     {edit: func(f fixture) { f.chmod("a.txt", 0o755) }, changed: a},
		"a deletion": {edit: func(f fixture) { f.Remove("dir/sub") }, changed: list("dir/sub/c.txt")},
		"an edit undone": {edit: func(f fixture) {
			f.sneak("a.txt", "ONE\ntwo\n")
			f.sneak("a.txt", "one\ntwo\n")
		}, touched: a},
		"a mode undone": {edit: func(f fixture) { f.chmod("a.txt", 0o755); f.chmod("a.txt", 0o644) }, touched: a},
		"replacements": {edit: func(f fixture) {
			f.Write("copy", f.Read("a.txt"))
			f.rename("copy", "a.txt")
			f.Remove("link")
			f.Symlink("link", "a.txt")
		}, touched: list("a.txt", "link")},
		"a file moved and back": {edit: func(f fixture) { f.rename("a.txt", "x"); f.rename("x", "a.txt") }, touched: a},
		"a directory moved and back": {edit: func(f fixture) {
			f.rename("dir", "../away")
			f.Write("dir/b.txt", "stand-in")
			f.Remove("dir")
			f.rename("../away", "dir")
		}, touched: list("dir/b.txt", "dir/sub/c.txt")},
		"an inner directory moved and back": {
			edit:    func(f fixture) { f.rename("dir/sub", "dir/x"); f.rename("dir/x", "dir/sub") },
			touched: list("dir/sub/c.txt"),
		},
		"the root moved and back": {
			edit:    func(f fixture) { f.rename(".", "../away"); f.rename("../away", ".") },
			touched: list("a.txt", "dir/b.txt", "dir/sub/c.txt", "link", "run.sh"),
		},
		"scratch files and folders": {edit: func(f fixture) {
			for _, name := range list("../tmp", "tmp", "dir/tmp", "dir/sub/tmp") {
				f.Write(name+"/file", "")
				f.rename(name+"/file", name+".x")
				f.Remove(name)
				f.Remove(name + ".x")
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo, plain := committed(t), folder(t)
			for _, subject := range []struct {
				fixture
				snapshot func() *tree.Snapshot
			}{{repo, repo.checkout}, {plain, plain.directory}} {
				before := subject.snapshot()
				c.edit(subject.fixture)
				after := subject.snapshot()
				assert.Equal(t, c.changed, tree.Changed(before, after))
				assert.Equal(t, c.touched, tree.Touched(before, after))
				assert.Equal(t, c.changed == nil, before.Fingerprint == after.Fingerprint)
			}
		})
	}
}

func TestAFileWrittenJustBeforeIsStillWatched(t *testing.T) {
	t.Parallel()
	f := at(t, t.TempDir())
	for range 30 {
		f.Write("file", "1")
		before := f.directory()
		f.sneak("file", "2")
		f.sneak("file", "1")
		require.Equal(t, list("file"), tree.Touched(before, f.directory()))
	}
}

func TestAWriteThroughAMappingIsAChange(t *testing.T) {
	t.Parallel()
	f := committed(t)
	file, err := os.OpenFile(f.Path("a.txt"), os.O_RDWR, 0)
	require.NoError(t, err)
	defer file.Close()
	mapped, err := unix.Mmap(int(file.Fd()), 0, 1, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	require.NoError(t, err)
	mapped[0] = 'o' // Only the first write to a page moves the timestamps.

	before := f.checkout()
	mapped[0] = 'X'
	after := f.checkout()
	assert.Equal(t, list("a.txt"), tree.Changed(before, after))
	assert.Equal(t, list("a.txt"), after.Mismatched)
	require.NoError(t, unix.Munmap(mapped))
}
