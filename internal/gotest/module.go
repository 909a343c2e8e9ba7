package gotest

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
)

var moduleLine = regexp.MustCompile(`(?m)^\s*module[\s("]+([^\s"]+)`)

// ImportPath returns the import path of an absolute folder, or "" if it is in no module.
func ImportPath(dir string) string {
	for below := ""; ; dir, below = filepath.Dir(dir), path.Join(filepath.Base(dir), below) {
		text, _ := os.ReadFile(filepath.Join(dir, "go.mod")) // Most folders have none.
		if module := moduleLine.FindSubmatch(text); module != nil {
			return path.Join(string(module[1]), below)
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}
