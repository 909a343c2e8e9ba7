package mutants_test

import (
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/mutants"
)

const twoPackagesOneTest = `-- go.mod --
module example.com/m

go 1.22
-- a/a.go --
package a

func Kept(n int) int { return n + 1 }
-- b/b.go --
package b

func Met(n int) int { return n + 1 }
-- b/b_test.go --
package b

import (
	"testing"

	"example.com/m/a"
)

func TestBoth(t *testing.T) {
	if a.Kept(1) != 2 || Met(1) != 2 {
		t.Fatal("wrong")
	}
}
`

func TestAnExcludedTestMeetsOnlyOtherPackagesMutants(t *testing.T) {
	c := &config.Config{Root: fspath.Real("", t.TempDir())}
	require.NoError(t, txtar.Write(txtar.Parse([]byte(twoPackagesOneTest)), c.Root))
	excluded := []config.Test{{Package: "./b", Name: "TestBoth"}}
	c.Mutate.Packages = []config.MutatedPackage{{Package: "./a", Tests: []string{"./b"}, ExcludeTests: excluded}, {Package: "./b"}}
	assert.Equal(t, []string{"Kept arithmetic uncovered", "Met arithmetic killed"}, fates(mutate(t, c, mutants.Options{})))

	for _, stale := range []config.Test{{Package: "./b", Name: "TestRenamed"}, {Package: "./moved", Name: "TestBoth"}} {
		excluded[0] = stale
		_, err := mutants.Mutate(t.Context(), c, mutants.Options{})
		require.ErrorAs(t, err, new(mutants.UsageError))
		assert.ErrorContains(t, err, "excludeTests")
	}
}
