package bench_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/gittest"
)

// BenchmarkRun times `surety run -- true` on 50,000 files against one pass of sha256sum.
func BenchmarkRun(b *testing.B) {
	surety := buildSurety(b)
	gittest.Isolate()
	for _, size := range []int{100, 4 << 10, 16 << 10} {
		b.Run(fmt.Sprintf("bytes=%d", size), func(b *testing.B) {
			repo := gittest.New(b)
			for i := range 50_000 {
				// Content repeats so that the commit has few objects to write.
				repo.Write(fmt.Sprintf("part%d/package%d/file%d.go", i/2500, i/50, i), fmt.Sprintf("%03d", i%997)+strings.Repeat("x", size-3))
			}
			head := repo.Commit()
			race(b, repo.Dir, always("sh", "-c", "git ls-files -z | xargs -0 sha256sum"), recordTrue(b, surety, head))
		})
	}
}

// BenchmarkVerify times `surety verify` on 1,000 receipts against sha256sum on the same files.
func BenchmarkVerify(b *testing.B) {
	surety := buildSurety(b)
	for _, size := range []int{100, 256 << 10} {
		b.Run(fmt.Sprintf("log=%d", size), func(b *testing.B) {
			dir, input := b.TempDir(), b.TempDir()
			script := fmt.Sprintf("head -c %d /dev/zero", size)
			checks := make([]string, 1000)
			for i := range checks {
				label := fmt.Sprint("check", i)
				timed(b, dir, surety, "run", "--cwd", input, "--out-dir", label, "--label", label, "--source-only", "empty", "--", "sh", "-c", script)
				checks[i] = fmt.Sprintf(`{"label": %q, "cwd": %q, "command": {"executable": "sh", "args": ["-c", %q]}, "sourceOnly": "empty", "resultFile": %q}`,
					label, input, script, label+"/result.json")
			}
			require.NoError(b, os.WriteFile(dir+"/manifest.json", []byte(`{"checks": [`+strings.Join(checks, ",")+`]}`), 0o600))
			race(b, dir, always("sh", "-c", "sha256sum manifest.json */result.json */stdout.log */stderr.log"),
				always(surety, "verify", "--manifest", "manifest.json"))
		})
	}
}

func recordTrue(b *testing.B, surety, head string) command {
	return func() []string {
		return []string{surety, "run", "--cwd", ".", "--out-dir", b.TempDir() + "/out", "--label", "true", "--expected-sha", head, "--", "true"}
	}
}
