package produce

import (
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/internal/fspath"
)

// maxVisits is how often one glob may list one folder. The kernel ends a cycle of links, but links
// that part and meet again multiply the ways to a folder without any cycle.
const maxVisits = 1000

// boundedFS is the files below a root, with links followed.
type boundedFS struct {
	fs.StatFS
	root   string
	visits map[string]int
}

func (b boundedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	folder := fspath.Real(b.root, name)
	if b.visits[folder]++; b.visits[folder] > maxVisits {
		return nil, fmt.Errorf("links lead to %s more often than the limit of %d", folder, maxVisits)
	}
	return fs.ReadDir(b.StatFS, name)
}

// match follows links to folders: a failing report may lie behind one.
func (r *Reader) match(pattern string) ([]string, error) {
	files := boundedFS{os.DirFS(r.root).(fs.StatFS), r.root, map[string]int{}}
	return doublestar.Glob(files, pattern, doublestar.WithFilesOnly(), doublestar.WithFailOnIOErrors())
}

func (r *Reader) glob(pattern string) ([]string, bool) {
	paths, err := r.match(pattern)
	if err != nil {
		r.tally.unusable(reason.OutputUnreadable, "cannot look for %s: %v; mend that path, or narrow the glob", pattern, err)
	}
	return paths, err == nil
}

// real is the one name of a report that links give several.
func (r *Reader) real(path string) string { return fspath.Real(r.root, path) }

// findReports lists each report once, however many globs and links lead to it. It leaves out, as
// an error, one that another check may have written.
func (r *Reader) findReports() []string {
	var all []string
	for _, pattern := range r.spec.Reports {
		paths, ok := r.glob(pattern)
		if ok && len(paths) == 0 {
			r.tally.unusable(reason.OutputMissing, "no file matches %s; have the command write it, and give its path from the root in reports", pattern)
		}
		all = append(all, paths...)
	}
	slices.Sort(all)
	var own []string
	others, seen := r.othersReports(all), map[string]bool{}
	for _, path := range all {
		file := r.real(path)
		if label, shared := others[file]; shared {
			r.tally.unusable(reason.ReportShared, "%s also matches the reports of the check %s; give each check its own file", path, label)
		} else if !seen[file] {
			own = append(own, path)
		}
		seen[file] = true
	}
	return own
}

// othersReports has, by its real path, the label of each file that another check would read.
func (r *Reader) othersReports(found []string) map[string]string {
	labels := map[string]string{}
	for _, other := range r.spec.OtherReports {
		// A glob that cannot be walked is its own check's error, and is still compared by name.
		paths, _ := r.match(other.Glob)
		for _, path := range slices.Concat(paths, found) {
			if doublestar.MatchUnvalidated(other.Glob, path) {
				labels[r.real(path)] = other.Label
			}
		}
	}
	return labels
}
