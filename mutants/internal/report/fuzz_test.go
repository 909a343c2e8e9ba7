package report

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// A baseline excuses only a mutant that it lists as alive.
func FuzzReadBaseline(f *testing.F) {
	f.Add(`{"mutants": [{"id": "a", "status": "survived"}, {"id": "b", "status": "killed", "line": 3}]}`)
	file := filepath.Join(f.TempDir(), "baseline.json")
	f.Fuzz(func(t *testing.T, text string) {
		require.NoError(t, os.WriteFile(file, []byte("\ufeff"+text), 0o600))
		known, err := ReadBaseline(file)
		if err != nil {
			require.ErrorContains(t, err, file)
			return
		}
		want := map[string]bool{}
		for _, m := range gjson.Get(text, "mutants").Array() {
			want[m.Get("id").Str] = Status(m.Get("status").Str).Alive()
		}
		require.Equal(t, want, known)
	})
}
