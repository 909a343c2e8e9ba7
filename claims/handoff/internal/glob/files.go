package glob

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// Files is a list of paths in which a pattern without wildcards is found at no cost for the rest.
type Files struct {
	paths []string
	// below has the index of each path under its own name, and under each folder above it.
	below map[string][]int
}

// Among indexes a list of paths.
func Among(paths []string) Files {
	f := Files{paths: paths, below: map[string][]int{}}
	for i, file := range paths {
		for end := len(strings.TrimSuffix(file, "/")); end > 0; end = strings.LastIndexByte(file[:end], '/') {
			f.below[file[:end]] = append(f.below[file[:end]], i)
		}
	}
	return f
}

// Inside lists, in order, the paths that one of the patterns [Covers].
func (f Files) Inside(patterns []string) (paths []string) {
	for _, i := range f.covered(patterns) {
		paths = append(paths, f.paths[i])
	}
	return paths
}

// Outside lists the paths that [Files.Inside] does not.
func (f Files) Outside(patterns []string) (paths []string) {
	covered := f.covered(patterns)
	for i, file := range f.paths {
		if _, inside := slices.BinarySearch(covered, i); !inside {
			paths = append(paths, file)
		}
	}
	return paths
}

func (f Files) covered(patterns []string) []int {
	found := map[int]bool{}
	for _, pattern := range patterns {
		name := strings.TrimPrefix(path.Clean(pattern), "/")
		if name != "." && name != "" && !strings.ContainsAny(pattern, `*?[]{}\`) {
			for _, i := range f.below[name] {
				found[i] = true
			}
			continue
		}
		for i, file := range f.paths {
			if !found[i] && Covers(pattern, file) {
				found[i] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}
