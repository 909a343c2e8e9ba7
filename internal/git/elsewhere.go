package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// HeadAt returns the HEAD of the repository at dir itself, which may be bare. Unlike [Open] it does
// not look in the folders above.
func HeadAt(ctx context.Context, dir string) (string, error) {
	gitDir := filepath.Join(dir, ".git")
	if _, err := os.Stat(gitDir); err != nil {
		gitDir = dir
	}
	out, err := query{dir: dir, args: []string{"rev-parse", "--verify", "HEAD"}, env: []string{"GIT_DIR=" + gitDir}}.run(ctx)
	return strings.TrimSuffix(string(out), "\n"), err
}
