package harness

import (
	"go/build"
	"path/filepath"
	"slices"

	"github.com/surety/surety/internal/config"
)

// inTestHelper reports whether a mutant's package exists to serve tests, as its imports show.
func inTestHelper(root string, m config.Mutant) bool {
	context := build.Default
	context.UseAllFiles = true
	pkg, _ := context.ImportDir(filepath.Join(root, filepath.Dir(m.File)), 0) // it lists the imports even with an error
	return slices.ContainsFunc(pkg.Imports, func(path string) bool {
		return path == "testing" || path == "github.com/surety/surety/replay"
	})
}
