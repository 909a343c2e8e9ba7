package manifest_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/surety/surety/gate/internal/gatetest"
	"github.com/surety/surety/gate/internal/manifest"
)

func FuzzParse(f *testing.F) {
	f.Add(listing(check))
	f.Add(gatetest.Read(f, "manifest.json"))
	validate, root := gatetest.Schema(f, "manifest.json"), f.TempDir()
	f.Fuzz(func(t *testing.T, text []byte) {
		m, fault := manifest.Parse(text, root)
		if fault != nil {
			require.NotEmpty(t, fault.Code)
			return
		}
		require.NoError(t, validate(text))
		require.Len(t, m.Entries, int(gjson.GetBytes(text, "checks.#").Int()))
		for _, entry := range m.Entries {
			require.True(t, entry.ResultFile == "" || filepath.IsLocal(entry.ResultFile))
			require.NotEmpty(t, entry.Identity)
		}
	})
}
