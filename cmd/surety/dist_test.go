//go:build dist

package main

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/surety/surety/internal/gittest"
	"github.com/surety/surety/internal/proc"
)

// succeed runs a program in a folder, and returns its stdout.
func succeed(t *testing.T, dir string, args ...string) string {
	t.Helper()
	out, err := proc.Output(t.Context(), proc.Spec{Args: args, Dir: dir})
	require.NoError(t, err, "%s", out)
	return string(out)
}

// TestDistStandsAlone builds HEAD in a clone, and removes the clone before either binary runs.
func TestDistStandsAlone(t *testing.T) {
	checkout, err := filepath.Abs("../..")
	require.NoError(t, err)
	work := gittest.At(t, t.TempDir())
	work.Git("clone", "--quiet", "file://"+checkout, "clone")
	clone := gittest.At(t, work.Path("clone"))
	commit := clone.Git("rev-parse", "HEAD")

	succeed(t, clone.Dir, "make", "dist", "RELEASE=v1.2.3", "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH)
	assert.Empty(t, clone.Git("status", "--porcelain"), "git must ignore dist")
	succeed(t, clone.Dir, "env", "GOBIN="+work.Path("gobin"), "go", "install", "-buildvcs=true", "./cmd/surety")
	require.NoError(t, os.Rename(clone.Path("dist"), work.Path("dist")))
	work.Remove("clone")

	name := "surety-v1.2.3-" + runtime.GOOS + "-" + runtime.GOARCH
	assert.Equal(t, "checksums.txt\n"+name+".tar.gz\n", succeed(t, work.Path("dist"), "ls"))
	assert.Equal(t, name+".tar.gz: OK\n", succeed(t, work.Path("dist"), "sha256sum", "--check", "checksums.txt"))
	unpack := func() {
		work.Remove(name)
		succeed(t, work.Dir, "tar", "-xzf", "dist/"+name+".tar.gz")
	}
	unpack()
	require.NoError(t, os.Rename(work.Path(name+"/surety"), work.Path("surety")))
	assert.Contains(t, succeed(t, work.Dir, work.Path("surety"), "--version"), "version v1.2.3,")

	for _, built := range []struct{ how, binary string }{{"archive", "surety"}, {"go install", "gobin/surety"}} {
		t.Run(built.how, func(t *testing.T) {
			t.Setenv("SURETY_CACHE", t.TempDir())
			surety, example := work.Path(built.binary), work.Path(name+"/examples")
			assert.Contains(t, succeed(t, work.Dir, surety, "--version"), ", commit "+commit+", go1.")
			// Both use one path, under which Go has cached the libraries after the first.
			unpack()
			for _, run := range []struct{ dir, args string }{{".", "check --json"}, {"store", "check --json --claim writes-ordered"}} {
				report := gjson.Parse(succeed(t, filepath.Join(example, run.dir), append([]string{surety}, strings.Fields(run.args)...)...))
				assert.Equal(t, filepath.Join(example, ".surety/results.json"), report.Get("file").Str)
				assert.Equal(t, "evidenced", report.Get(`claims.#(id=="writes-ordered").status`).Str)
				require.NoError(t, os.RemoveAll(filepath.Join(example, ".surety")))
			}
			assert.Contains(t, succeed(t, work.Dir, surety, "tools"), "installed  "+os.Getenv("SURETY_CACHE"))
		})
	}
}
