package quality

import (
	"go/build"
	"go/build/constraint"
	"os"
	"path/filepath"
	"strings"

	"github.com/surety/surety/internal/sets"
)

// maxTags bounds the search among the tags of one constraint.
const maxTags = 8

// tagsFor returns build tags, none to spare, with which a test's function is built.
func tagsFor(dir, test string) []string {
	function, _, _ := strings.Cut(test, "/")
	var fewest []string
	files, _ := os.ReadDir(dir) // Loading the package reports a fault.
	for _, file := range files {
		if !strings.HasSuffix(file.Name(), "_test.go") {
			continue
		}
		text, _ := os.ReadFile(filepath.Join(dir, file.Name()))
		if !strings.Contains(string(text), "func "+function+"(") {
			continue
		}
		if tags, ok := satisfy(dir, file.Name(), namedTags(string(text))); ok && len(tags) == 0 {
			return nil
		} else if ok {
			fewest = tags
		}
	}
	return fewest
}

func namedTags(text string) []string {
	var tags []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); constraint.IsGoBuild(line) {
			if expr, err := constraint.Parse(line); err == nil {
				expr.Eval(func(tag string) bool { tags = append(tags, tag); return false })
			}
			break
		}
	}
	return sets.Sorted(tags)
}

// satisfy tries each set of tags after all its subsets.
func satisfy(dir, file string, tags []string) ([]string, bool) {
	for set := range 1 << min(len(tags), maxTags) {
		settings := build.Default
		for i, tag := range tags {
			if set>>i&1 == 1 {
				settings.BuildTags = append(settings.BuildTags, tag)
			}
		}
		if matches, _ := settings.MatchFile(dir, file); matches {
			return settings.BuildTags, true
		}
	}
	return nil, false
}
