package outdir

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// The files that tell people and CI systems of the run that ended last.
const (
	PageName    = "assurance.md"
	ClaimsName  = "claims.json"
	JUnitName   = "junit.xml"
	SummaryName = "summary.md"
)

var publishedNames = []string{PageName, ClaimsName, JUnitName, SummaryName}

// unpublish keeps a run that is killed from leaving an earlier one's pass for CI to collect.
func (d *Dir) unpublish() error {
	for _, name := range publishedNames {
		if err := os.Remove(d.file(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// takenName finds a file of one of these common names in a folder that no check has used.
func takenName(dir string) string {
	exists := func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	}
	if i := slices.IndexFunc(publishedNames, exists); i >= 0 && !claimed(dir) && !exists(lockName) && !exists(resultsName) {
		return publishedNames[i]
	}
	return ""
}
