package cover

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/value"
)

// The reader trusts what matches its digest, so the fuzzer makes a script and then damages its file.
func FuzzScript(f *testing.F) {
	f.Add([]byte{1, 2, 0, 200}, "é\n", int64(-1<<40), uint(70))
	file := filepath.Join(f.TempDir(), "script")
	f.Fuzz(func(t *testing.T, edges []byte, text string, n int64, damageAt uint) {
		edges = append(edges[:min(len(edges), 64):min(len(edges), 64)], 0)
		paths := Build(graphOf(len(edges), []int{0}, func(s int) []int { return []int{int(edges[s]) % len(edges), (s + 1) % len(edges)} }))
		word, number := value.Str(text), value.Int(n)
		nested := value.Record(value.Field{Name: text, Value: value.Map(value.Entry{Key: value.Tuple(word, number), Value: value.Set(value.List(), value.List(number))})})
		paths.Values[0] = nested
		script := &Script{Model: text, Actions: []string{text}, Samples: int(n), Paths: paths, Counterexamples: []Counterexample{{text, 1, paths}}}

		stored := append([]byte(script.Digest()+"\n"), script.encode()...)
		require.NoError(t, os.WriteFile(file, stored, 0o600))
		read, sum, err := Read(file)
		require.NoError(t, err)
		require.Equal(t, sum, read.Digest())
		require.Equal(t, nested.String(), read.Paths.Values[0].String())
		require.Equal(t, paths.All, read.Counterexamples[0].Paths.All)

		stored[damageAt%uint(len(stored))]++
		require.NoError(t, os.WriteFile(file, stored, 0o600))
		_, _, err = Read(file)
		require.ErrorContains(t, err, "damaged")
	})
}
