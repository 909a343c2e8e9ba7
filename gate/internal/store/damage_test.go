package store_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/store"
)

// readyProject has every kind of event in one chain, and ends with the reuse of a real pass.
func readyProject(t *testing.T) project {
	p := newProject(t, declare(t, twoChecks)[1])
	require.NoError(t, p.append("waive", fault{}))
	_, duty := p.begin()
	require.NoError(t, p.append("cancel", fault{}))
	require.NoError(t, duty.Finish(t.Context(), history.Finish{State: history.Cancelled}))
	p.run(0)
	require.NoError(t, p.append("reuse", fault{}))
	require.True(t, p.verdict().Ready)
	return p
}

func (p project) glob(patterns ...string) (names []string) {
	for _, pattern := range patterns {
		found, err := fs.Glob(os.DirFS(p.evidence), pattern)
		require.NoError(p, err)
		require.NotEmpty(p, found, pattern)
		names = append(names, found...)
	}
	return names
}

func (p project) chainFiles() []string { return p.glob("chains/*/*.json", "heads/*.json") }

// requireDamaged holds if every reader and every writer refuses the chain.
func (p project) requireDamaged(handle string) {
	p.Helper()
	s, ctx, subject := p.store(), p.Context(), p.check.Subject()
	chains, faults := s.All()
	assert.Empty(p, chains)
	_, find := s.Find(handle)
	_, _, start := s.Start(ctx, subject, p.job().Start())
	_, cancel := s.Cancel(ctx, handle)
	_, waive := s.Waive(ctx, subject, history.Waive{Declaration: p.check.Declaration()})
	_, reuse := s.Reuse(ctx, &history.Attempt{Subject: subject}, func(*history.Chain) bool { return true })
	for call, err := range map[string]error{"list": errors.Join(faults...), "find": find, "start": start, "cancel": cancel, "waive": waive, "reuse": reuse} {
		assert.ErrorIs(p, err, store.ErrDamaged, call)
	}
	verdict := p.verdict()
	assert.False(p, verdict.Ready)
	assert.Equal(p, []reason.Code{reason.HistoryDamaged}, verdict.Checks[0].Reasons)
}

// replacements each put something where a file was. The file is now at moved.
var replacements = map[string]func(path, moved string) error{
	"nothing":          func(string, string) error { return nil },
	"an empty file":    func(path, _ string) error { return os.WriteFile(path, nil, 0o600) },
	"a folder":         func(path, _ string) error { return os.Mkdir(path, 0o700) },
	"a FIFO":           func(path, _ string) error { return syscall.Mkfifo(path, 0o600) },
	"a link to it":     func(path, moved string) error { return os.Symlink(moved, path) },
	"a dangling link":  func(path, moved string) error { return os.Symlink(moved+".absent", path) },
	"a link to itself": func(path, _ string) error { return os.Symlink(path, path) },
}

// eachReplacement runs a test on a copy of the evidence, for each name and each replacement.
func (p project) eachReplacement(names []string, test func(p project, name, by string), except ...string) {
	for _, name := range names {
		for by := range replacements {
			if !slices.Contains(except, by) {
				p.Run(filepath.Base(name)+" replaced by "+by, func(t *testing.T) {
					damaged := p.copyFor(t)
					damaged.replace(name, by)
					test(damaged, name, by)
				})
			}
		}
	}
}

func (p project) replace(name, by string) {
	moved := filepath.Join(p.TempDir(), "moved")
	require.NoError(p, os.Rename(p.path(name), moved))
	require.NoError(p, replacements[by](p.path(name), moved))
}

func TestEveryAlteredByteIsDamage(t *testing.T) {
	t.Parallel()
	p := readyProject(t)
	for _, name := range p.chainFiles() {
		whole := read(t, p.path(name))
		file, err := os.OpenFile(p.path(name), os.O_WRONLY, 0)
		require.NoError(t, err)
		defer file.Close()
		put := func(at int, data ...byte) {
			_, err := file.WriteAt(data, int64(at))
			require.NoError(t, err)
		}
		requireRefused := func(what string, at int) {
			_, err := p.store().Read(p.check.Subject())
			require.ErrorIs(t, err, store.ErrDamaged, "%s %s at byte %d", name, what, at)
		}
		for at, b := range whole {
			put(at, b^1)
			requireRefused("flipped", at)
			put(at, b)
		}
		put(len(whole), '\n')
		requireRefused("extended", len(whole))
		for _, at := range []int{len(whole) - 1, len(whole) / 2, 1} {
			require.NoError(t, file.Truncate(int64(at)))
			requireRefused("cut", at)
		}
		put(0, whole...)
		require.True(t, p.verdict().Ready, "with %s restored", name)
	}
}

func TestMissingOrReplacedHistoryIsDamage(t *testing.T) {
	t.Parallel()
	p := readyProject(t)
	handle := p.chain().Latest().Attempt
	damaged := func(p project, _, _ string) { p.requireDamaged(handle) }
	require.Len(t, p.chainFiles(), 8)
	p.eachReplacement(p.chainFiles(), damaged)
	// Through a link, a folder still holds the same files.
	p.eachReplacement(p.glob("heads", "chains", "chains/*"), damaged, "a link to it")

	t.Run("only the attempts' folders are left", func(t *testing.T) {
		p := p.copyFor(t)
		p.replace("heads", "nothing")
		p.replace("chains", "nothing")
		p.requireDamaged(handle)
	})
	t.Run("only the records are left", func(t *testing.T) {
		p := p.copyFor(t)
		p.replace("heads", "nothing")
		p.replace("attempts", "nothing")
		p.requireDamaged(handle)
	})
	t.Run("a gap beyond the head", func(t *testing.T) {
		p := p.copyFor(t)
		require.NoError(t, os.WriteFile(filepath.Join(p.path(p.glob("chains/*")[0]), "00000009.json"), nil, 0o600))
		p.requireDamaged(handle)
	})
}

func TestSwappedFilesAreDamage(t *testing.T) {
	t.Parallel()
	p := readyProject(t)
	handle, files := p.chain().Latest().Attempt, p.chainFiles()
	swap := func(a, b string) {
		aside := p.evidence + ".aside"
		require.NoError(t, errors.Join(os.Rename(a, aside), os.Rename(b, a), os.Rename(aside, b)))
	}
	for i, a := range files {
		for _, b := range files[:i] {
			swap(p.path(a), p.path(b))
			p.requireDamaged(handle)
			swap(p.path(a), p.path(b))
		}
	}

	// Each of another history's files is whole, and has the right name and number.
	other := newProject(t, p.check)
	for range len(files) - 1 {
		_, err := other.store().Waive(t.Context(), p.check.Subject(), history.Waive{Declaration: p.check.Declaration()})
		require.NoError(t, err)
	}
	for _, name := range files {
		swap(p.path(name), other.path(name))
		p.requireDamaged(handle)
		other.requireDamaged(handle)
		swap(p.path(name), other.path(name))
	}
	require.True(t, p.verdict().Ready)

	// So is a whole chain, under the name of another input.
	name := p.check.Subject().Name()
	p.check.Input.ID = strings.Repeat("0", 40)
	for _, from := range p.glob("chains/*", "heads/*", "attempts/*") {
		require.NoError(t, os.Rename(p.path(from), p.path(strings.Replace(from, name, p.check.Subject().Name(), 1))))
	}
	p.requireDamaged(strings.Replace(handle, name, p.check.Subject().Name(), 1))
}

func TestDamagedReceiptOrLogBlocks(t *testing.T) {
	t.Parallel()
	p := readyProject(t)
	before := standing(p.attempts())
	blocks := func(p project, _, _ string) {
		chain, err := p.store().Read(p.check.Subject())
		require.NoError(p, err)
		assert.Equal(p, before, standing(chain.Attempts))
		verdict := p.verdict()
		assert.False(p, verdict.Ready)
		assert.EqualValues(p, "error", verdict.Checks[0].Outcome)
	}
	folder := store.Folder(p.chain().Latest().Origin().Attempt)
	p.eachReplacement(p.glob("attempts", folder, folder+"/*"), blocks)

	// It says the same, and only the history can tell that it is not the same.
	receipt := p.path(folder + "/result.json")
	require.NoError(t, os.WriteFile(receipt, append(read(t, receipt), '\n'), 0o600))
	blocks(p, "", "")
	assert.Equal(t, []reason.Code{reason.ReceiptAltered}, p.verdict().Checks[0].Reasons)
}
