package bench_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/store/memdisk"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/proc"
)

// BenchmarkImport times an import of 3,000 attempts into a new history, against one of 300.
func BenchmarkImport(b *testing.B) {
	surety := buildSurety(b)
	b.Run("chains", func(b *testing.B) {
		race(b, b.TempDir(), importing(b, surety, passes(b, 300, 1)), importing(b, surety, passes(b, 3000, 1)))
	})
	b.Run("one-chain", func(b *testing.B) {
		race(b, b.TempDir(), importing(b, surety, passes(b, 1, 300)), importing(b, surety, passes(b, 1, 3000)))
	})
}

// BenchmarkTravelLog gives the peak memory of an export and an import, for one attempt with a log of each size.
func BenchmarkTravelLog(b *testing.B) {
	surety := buildSurety(b)
	for _, mib := range []int{1, 1024} {
		b.Run(fmt.Sprintf("MiB=%d", mib), func(b *testing.B) {
			repo, evidence, file := project(b, 0), b.TempDir(), filepath.Join(b.TempDir(), "bundle")
			repo.Write("surety.yaml", fmt.Sprintf("checks: [{label: loud, run: [head, -c, %d, /dev/zero]}]\n", mib<<20))
			repo.Commit()
			timed(b, repo.Dir, surety, "run", "--evidence", evidence)
			var out, in cost
			for b.Loop() {
				fresh := b.TempDir()
				out = timed(b, repo.Dir, surety, "attempts", "export", file, "--evidence", evidence)
				in = timed(b, repo.Dir, surety, "attempts", "import", file, "--evidence", fresh)
				timed(b, repo.Dir, surety, "ready", "--evidence", fresh)
			}
			b.ReportMetric(out.peakMB, "export-peak-MB")
			b.ReportMetric(in.peakMB, "import-peak-MB")
			b.ReportMetric(out.cpuMS, "export-cpu-ms")
			b.ReportMetric(in.cpuMS, "import-cpu-ms")
			b.ReportMetric(0, "ns/op")
		})
	}
}

func importing(b *testing.B, surety, evidence string) command {
	file := filepath.Join(b.TempDir(), "bundle")
	timed(b, b.TempDir(), surety, "attempts", "export", file, "--evidence", evidence)
	syscall.Sync()
	return func() []string { return []string{surety, "attempts", "import", file, "--evidence", b.TempDir()} }
}

// passes returns an evidence folder with receipts and logs. It writes the records itself, because a
// store reads a whole chain for each one that it appends.
func passes(b *testing.B, chains, each int) string {
	disk := unsynced{dir: b.TempDir()}
	for i := range chains {
		input := history.Input{Mode: receipt.Committed, ID: fmt.Sprintf("%040x", i)}
		check := decide.Check{Label: "plain", Cwd: "/p", Argv: []string{"true"}, Mode: input.Mode, Identity: input.ID}
		chain, memory := history.Chain{Subject: history.Subject{Label: check.Label, Input: input}}, memdisk.New()
		name := chain.Subject.Name()
		for n := range each {
			handle := fmt.Sprintf("%s-%012x", name, n)
			_, sum, err := memory.Process().Record(handle, check, &proc.Exit{})
			require.NoError(b, err)
			for _, change := range []history.Change{
				{Start: &history.Start{Attempt: handle, Declaration: strings.Repeat("d", 64), Cwd: check.Cwd}},
				{Finish: &history.Finish{Attempt: handle, State: history.Passed, Receipt: sum}},
			} {
				record, err := chain.Append(digest.Key{}, change, chain.Length+1, "")
				require.NoError(b, err)
				memory.Files[fmt.Sprintf("chains/%s/%08d.json", name, chain.Length)] = record
			}
		}
		memory.Files["heads/"+name+".json"] = chain.Head()
		for file, data := range memory.Files {
			require.NoError(b, disk.Create(file, data))
		}
	}
	return disk.dir
}
