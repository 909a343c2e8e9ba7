package eval_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/cache"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/quint/internal/cli"
	"github.com/surety/surety/quint/internal/eval"
	"github.com/surety/surety/quint/itf"
)

// answer is what the pinned Quint wrote in one call.
type answer struct {
	Report []byte
	Files  map[string][]byte
}

// ask calls Quint on a model, in a folder of its own. Answers are kept in the user's cache.
func ask(t testing.TB, model, command string, flags ...string) answer {
	t.Helper()
	args := slices.Concat([]string{command, "m.qnt"}, flags)
	key := digest.Of(slices.Concat([]string{pins.QuintDigest(), model}, args)...)
	entry, err := cache.Entry(t.Context(), filepath.Join("quint", "tests"), key, func() ([]byte, error) {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, "m.qnt"), []byte(model), 0o600))
		out, err := cli.Run(t.Context(), cli.Call{Args: args, Dir: dir})
		require.NoError(t, err)
		report, err := out.Read(dir)
		require.NoError(t, err)
		if len(report.Errors) > 0 {
			return nil, report.Err()
		}
		a := answer{Report: out.Report, Files: map[string][]byte{}}
		files, err := os.ReadDir(dir)
		require.NoError(t, err)
		for _, file := range files {
			a.Files[file.Name()], err = os.ReadFile(filepath.Join(dir, file.Name()))
			require.NoError(t, err)
		}
		return json.Marshal(a)
	})
	require.NoError(t, err)
	var a answer
	require.NoError(t, json.Unmarshal(entry, &a))
	return a
}

func (a answer) trace(t testing.TB, file string) []itf.State {
	t.Helper()
	trace, err := itf.Read(strings.NewReader(string(a.Files[file])))
	require.NoError(t, err, file)
	return trace.States
}

// sample returns the traces of `quint run --mbt`.
func sample(t testing.TB, model, main string, traces, steps int) [][]itf.State {
	t.Helper()
	a := ask(t, model, "run", "--mbt", "--seed=1", "--main="+main, "--out-itf={seq}.json",
		"--max-samples="+strconv.Itoa(traces), "--n-traces="+strconv.Itoa(traces), "--max-steps="+strconv.Itoa(steps))
	all := make([][]itf.State, traces)
	for i := range all {
		all[i] = a.trace(t, strconv.Itoa(i)+".json")
	}
	return all
}

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func load(t testing.TB, model string, opts eval.Options) *eval.Program {
	t.Helper()
	p, err := eval.Load(ask(t, model, "typecheck").Report, opts)
	require.NoError(t, err)
	return p
}

// loadWithPositions is load for a test that looks at where errors are.
func loadWithPositions(t testing.TB, model string, opts eval.Options) *eval.Program {
	t.Helper()
	positions := ask(t, model, "parse", "--source-map=map.json").Files["map.json"]
	opts.SourceMap = func() ([]byte, error) { return positions, nil }
	return load(t, model, opts)
}
