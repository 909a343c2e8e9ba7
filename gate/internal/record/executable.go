package record

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/surety/surety/gate/internal/reason"
)

// FindExecutable finds a command as a shell in cwd would. The path keeps its symlinks, because a
// program such as a virtual environment's python finds its files by the path that it was run by.
func FindExecutable(name, cwd, searchPath string) (string, reason.Code) {
	candidates := []string{name}
	if !strings.Contains(name, "/") {
		candidates = nil
		for _, dir := range filepath.SplitList(searchPath) {
			candidates = append(candidates, filepath.Join(dir, name))
		}
	}
	fault := reason.ExecutableNotFound
	for _, path := range candidates {
		if !filepath.IsAbs(path) {
			path = cwd + "/" + path
		}
		if info, err := os.Stat(path); err == nil {
			if info.Mode().IsRegular() && unix.Access(path, unix.X_OK) == nil {
				return path, ""
			}
			fault = reason.ExecutableNotExecutable
		}
	}
	return "", fault
}

// Variable returns the last value in env, which is the one that a subprocess gets.
func Variable(env []string, name string) string {
	for _, pair := range slices.Backward(env) {
		if value, ok := strings.CutPrefix(pair, name+"="); ok {
			return value
		}
	}
	return ""
}

// WithVariable returns env with one variable set.
func WithVariable(env []string, name, value string) []string {
	others := slices.DeleteFunc(slices.Clone(env), func(pair string) bool { return strings.HasPrefix(pair, name+"=") })
	return append(others, name+"="+value)
}
