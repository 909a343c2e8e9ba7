package tree_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/git"
	"github.com/surety/surety/internal/gittest"
	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/internal/tree"
)

// BenchmarkCheckout times what one recorded run asks for, Open and two
// snapshots, against one pass of sha256sum over the same files.
func BenchmarkCheckout(b *testing.B) {
	for _, c := range []struct{ files, size int }{{5, 100}, {50_000, 100}, {50_000, 4096}} {
		b.Run(fmt.Sprintf("files=%d/bytes=%d", c.files, c.size), func(b *testing.B) {
			r := largeRepo(b, c.files, c.size)
			b.Run("plain", func(b *testing.B) { againstBaseline(b, r, c.files) })
			// As on any machine that has Git LFS installed.
			r.Git("config", "filter.unused.clean", "false")
			b.Run("driver", func(b *testing.B) { againstBaseline(b, r, c.files) })
		})
	}
}

// largeRepo has fifty files to a directory.
func largeRepo(b *testing.B, files, size int) *gittest.Repo {
	r := gittest.New(b)
	for i := range files {
		// Content repeats so that the commit has few objects to write.
		r.Write(fmt.Sprintf("part%d/package%d/file%d.go", i/2500, i/50, i), fmt.Sprintf("%03d", i%997)+strings.Repeat("x", size-3))
	}
	r.Commit()
	return r
}

func againstBaseline(b *testing.B, r *gittest.Repo, files int) {
	var baseline time.Duration
	b.ReportAllocs()
	for b.Loop() {
		repo, err := git.Open(b.Context(), r.Dir)
		require.NoError(b, err)
		before, err := tree.Checkout(b.Context(), repo, tree.Options{Deep: true})
		require.NoError(b, err)
		after, err := tree.Checkout(b.Context(), repo, tree.Options{Deep: true})
		require.NoError(b, err)
		require.Equal(b, files, after.Count)
		require.Equal(b, findings{}, findingsOf(after))
		require.Empty(b, append(tree.Changed(before, after), tree.Touched(before, after)...))

		b.StopTimer()
		start := time.Now()
		exit, err := proc.Run(b.Context(), proc.Spec{
			Args: []string{"sh", "-c", "git ls-files -z | xargs -0 sha256sum >/dev/null"}, Dir: r.Dir,
		})
		baseline += time.Since(start)
		require.NoError(b, err)
		require.True(b, exit.Is(0), "the baseline needs sha256sum, from coreutils")
		b.StartTimer()
	}
	b.ReportMetric(float64(baseline.Nanoseconds())/float64(b.N), "baseline-ns/op")
	b.ReportMetric(float64(b.Elapsed())/float64(baseline), "x-baseline")
}
