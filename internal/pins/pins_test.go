package pins

import (
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheLockFilePinsEveryPackageByHashAndNamesNoHost(t *testing.T) {
	var lock struct {
		Packages map[string]struct {
			Version   string `json:"version"`
			Integrity string `json:"integrity"`
		} `json:"packages"`
	}
	require.NoError(t, json.Unmarshal([]byte(quintLock), &lock))
	assert.Equal(t, QuintVersion, lock.Packages["node_modules/@informalsystems/quint"].Version)
	delete(lock.Packages, "")
	for name, pinned := range lock.Packages {
		assert.Regexp(t, "^sha512-", pinned.Integrity, name)
	}
	assert.NotContains(t, quintLock, "://")
	assert.Contains(t, quintManifest, `"`+QuintVersion+`"`)
}
