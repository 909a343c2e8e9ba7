package spec

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
)

var looksLikeSpec = pattern(`(?ms)\A\s*#\s(?:Feature|Anchor):|^##\sRules\s*$.*^-\s+RULE-[0-9]`)

// FindRoot returns the project that dir lies in: the nearest folder, up to the top of the checkout,
// whose [Folder] holds specs. If there is none, it is the nearest folder with a config, else the
// top of the checkout, else dir.
func FindRoot(dir string) string {
	dir = fspath.Real("", dir)
	root, fallback := "", ""
	for at := dir; ; at = filepath.Dir(at) {
		// A category of specs may itself be called "specs".
		if (root == "" || fspath.Within(filepath.Join(at, Folder), root)) && holdsSpecs(at) {
			root = at
		}
		top := exists(at, ".git")
		if fallback == "" && (top || exists(at, config.FileName)) {
			fallback = at
		}
		if top || at == filepath.Dir(at) {
			break
		}
	}
	return cmp.Or(root, fallback, dir)
}

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}

// holdsSpecs tells a tree of specs from a source folder of the same name, which may have a README
// and fixtures. What cannot be read counts as specs, so that loading reports it.
func holdsSpecs(root string) bool {
	files, err := walk(root, Folder, nil)
	return err != nil || slices.ContainsFunc(files, func(file string) bool {
		if path.Ext(file) != ".md" || strings.Contains(file, "/testdata/") {
			return false
		}
		text, err := read(root, file)
		return err != nil || looksLikeSpec.MatchString(text)
	})
}
