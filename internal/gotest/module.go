package gotest

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
)

var moduleLine = regexp.MustCompile(`(?m)^\s*module[\s("]+([^\s"]+)`)

// ModuleRoot returns the nearest folder, at or above an absolute one, that holds a go.mod; or "".
func ModuleRoot(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		} else if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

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
