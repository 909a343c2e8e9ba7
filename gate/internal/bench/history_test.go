package bench_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/gittest"
)

// project commits a check that is never reused, one that may be, and files of 4 KiB.
func project(b *testing.B, files int) *gittest.Repo {
	gittest.Isolate()
	repo := gittest.New(b)
	repo.Write("surety.yaml", "checks: [{label: plain, run: [true]}, {label: reusable, run: [true], reuse: {}, informational: true}]\n")
	for i := range files {
		repo.Write(fmt.Sprintf("package%d/file%d.go", i/50, i), fmt.Sprintf("%4096d", i%997))
	}
	repo.Commit()
	return repo
}

// BenchmarkHistory times run and ready after 10,000 attempts on other commits, against the same
// after 10. The checkout is one file, so that reading it hides nothing.
func BenchmarkHistory(b *testing.B) {
	surety, repo := buildSurety(b), project(b, 0)
	short, long := earlierAttempts(b, 10), earlierAttempts(b, 10_000)
	for _, args := range [][]string{{"ready"}, {"run", "plain"}} {
		in := func(evidence string) command {
			return always(slices.Concat([]string{surety}, args, []string{"--evidence", evidence})...)
		}
		for _, evidence := range []string{short, long} {
			timed(b, repo.Dir, surety, "run", "plain", "--evidence", evidence)
		}
		b.Run(args[0], func(b *testing.B) { race(b, repo.Dir, in(short), in(long)) })
	}
}

// BenchmarkReuse times a reuse hit against a recorded `true`, in both forms of run.
func BenchmarkReuse(b *testing.B) {
	surety := buildSurety(b)
	for _, files := range []int{10, 10_000} {
		repo := project(b, files)
		for _, form := range []string{"declared", "one-command"} {
			b.Run(fmt.Sprintf("files=%d/%s", files, form), func(b *testing.B) {
				evidence := b.TempDir()
				baseline := always(surety, "run", "plain", "--evidence", b.TempDir())
				if form == "one-command" {
					baseline = recordTrue(b, surety, repo.Head())
				}
				timed(b, repo.Dir, surety, "run", "reusable", "--evidence", evidence)
				race(b, repo.Dir, baseline, always(surety, "run", "reusable", "--reuse", "--evidence", evidence))

				all, err := gate.Project{Evidence: evidence}.History(b.Context())
				require.NoError(b, err)
				for _, a := range all.Attempts[1:] {
					require.True(b, a.Reused, "a miss was timed")
				}
			})
		}
	}
}

// earlierAttempts returns an evidence folder with one ended attempt on each of n commits.
func earlierAttempts(b *testing.B, n int) string {
	dir := b.TempDir()
	s := store.Open(dir)
	s.Disk = unsynced{s.Disk, dir}
	for i := range n {
		subject := history.Subject{Label: "plain", Input: history.Input{Mode: receipt.Committed, ID: fmt.Sprintf("%040x", i)}}
		_, duty, err := s.Start(b.Context(), subject, history.Start{})
		require.NoError(b, err)
		require.NoError(b, duty.Finish(b.Context(), history.Finish{State: history.Passed}))
		_, err = s.Declare([]byte(subject.Input.ID))
		require.NoError(b, err)
	}
	all, err := gate.Project{Evidence: dir}.History(b.Context())
	require.NoError(b, err)
	require.Len(b, all.Attempts, n)
	syscall.Sync() // or the first timed runs would wait for these writes
	return dir
}

// unsynced fills a store in seconds, where waiting for the disk at each write takes minutes.
type unsynced struct {
	store.Disk
	dir string
}

func (d unsynced) folderFor(name string) error {
	return os.MkdirAll(filepath.Dir(filepath.Join(d.dir, name)), 0o700)
}

func (d unsynced) Create(name string, data []byte) error {
	if err := d.folderFor(name); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(d.dir, name), data, 0o600)
}

func (d unsynced) Replace(name string, data []byte) error { return d.Create(name, data) }

func (d unsynced) Lock(ctx context.Context, name string) (store.Lock, error) {
	if err := d.folderFor(name); err != nil {
		return nil, err
	}
	return d.Disk.Lock(ctx, name)
}
