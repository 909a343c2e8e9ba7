// Package fspath answers questions about paths as the kernel would, not by their spelling.
package fspath

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Real makes a path absolute, against base or else the working directory, and resolves its
// symlinks as far as it exists. Unlike filepath.Abs it follows "link/.." through the link.
func Real(base, path string) string {
	if !filepath.IsAbs(path) {
		if base == "" {
			base, _ = syscall.Getwd()
		}
		path = base + "/" + path
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	parent, name := filepath.Split(strings.TrimRight(path, "/"))
	path = filepath.Join(Real("/", parent), name)
	// A ".." may have led out of the part that is missing, and on to a symlink.
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// Within reports whether a real path is dir or lies below it. It compares files, so another case
// or a bind mount does not hide the answer.
func Within(dir, path string) bool {
	top, err := os.Stat(dir)
	if err != nil {
		return false
	}
	for {
		if info, err := os.Stat(path); err == nil && os.SameFile(top, info) {
			return true
		}
		parent := filepath.Dir(path)
		if parent == path {
			return false
		}
		path = parent
	}
}
