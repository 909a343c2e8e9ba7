package outdir

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
)

// The ignore file hides an output folder from git, and marks it as one.
const (
	ignoreName = ".gitignore"
	ignoreText = "# The output of surety check.\n*\n"
)

var (
	ownNames         = []string{resultsName, partialName, failuresName, lockName, TracesName, FindingsName, "report.html", ".DS_Store"}
	sourceExtensions = []string{".go", ".mod", ".qnt", ".yaml", ".yml"}
)

func marked(dir string) bool {
	file := filepath.Join(dir, ignoreName)
	if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(ignoreText)) {
		return false
	}
	text, err := os.ReadFile(file)
	return err == nil && string(text) == ignoreText
}

// claimed also takes the default name for a mark, since a replay under plain
// go test saves its traces there with an ignore file of its own.
func claimed(dir string) bool { return filepath.Base(dir) == defaultName || marked(dir) }

func mark(dir string) error {
	if marked(dir) {
		return nil
	}
	return renameio.WriteFile(filepath.Join(dir, ignoreName), []byte(ignoreText), 0o644, renameio.WithTempDir(dir))
}

// foreignFile names something in dir that is the user's, or "" if nothing is. A marked
// folder may have gained logs and the like, but never sources. An unmarked one, such
// as a copy without its dot files, may hold only what a check writes.
func foreignFile(dir string) (string, error) {
	isMarked := claimed(dir)
	var foreign string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		} else if err != nil {
			return err
		}
		if slices.Contains(sourceExtensions, path.Ext(name)) || !isMarked && name != "." && !ownName(dir, name, entry) {
			foreign = name
			return fs.SkipAll
		}
		return nil
	})
	return foreign, err
}

func ownName(dir, name string, entry fs.DirEntry) bool {
	switch {
	case strings.HasPrefix(name, TracesName+"/"):
		// Traces alone are as likely to be the user's fixtures.
		_, err := os.Lstat(filepath.Join(dir, lockName))
		return err == nil && (entry.IsDir() || strings.HasSuffix(name, ".itf.json"))
	case strings.HasPrefix(name, FindingsName+"/"):
		_, err := os.Lstat(filepath.Join(dir, lockName))
		return err == nil
	case name == ignoreName:
		return marked(dir) // Another check may have marked it just now.
	}
	return slices.Contains(ownNames, name) || slices.Contains(publishedNames, name) || strings.HasPrefix(name, "."+ignoreName)
}

// Excluder returns a test for the files that the fingerprint leaves out: those of
// this output folder and of any other below the root. It takes a slash path
// relative to the root, and serves one snapshot.
func (d *Dir) Excluder() func(file string) bool {
	known := map[string]bool{".": false}
	var inOutput func(dir string) bool
	inOutput = func(dir string) bool {
		is, ok := known[dir]
		if !ok {
			is = inOutput(path.Dir(dir)) || d.isOutput(filepath.Join(d.root, dir))
			known[dir] = is
		}
		return is
	}
	return func(file string) bool { return inOutput(path.Dir(file)) }
}

func (d *Dir) isOutput(dir string) bool {
	if dir == d.Path {
		return true
	}
	if !claimed(dir) {
		return false
	}
	foreign, err := foreignFile(dir)
	return err == nil && foreign == ""
}
