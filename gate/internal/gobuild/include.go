package gobuild

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// includeLine also matches in the comment that is a cgo preamble.
var includeLine = regexp.MustCompile(`(?m)^[ \t/*]*#[ \t]*(?:include|include_next|import)[ \t]*["<]([^">\n]+)[">]`)

// addIncluded adds what a package's C and assembly include, since Go lists only the headers in the
// package's own folder. It takes every branch, and every folder that has a file of the name.
func (a *asker) addIncluded(p listed, source Source) {
	folders := append(includeFolders(slices.Concat(p.CgoCPPFLAGS, p.CgoCFLAGS, p.CgoCXXFLAGS)), ".")
	var pending []string
	for _, file := range slices.Concat(p.CgoFiles, p.CFiles, p.CXXFiles, p.MFiles, p.FFiles, p.SFiles) {
		pending = append(pending, filepath.Join(p.Dir, file))
	}
	source.Included = true
	for seen := map[string]bool{}; len(pending) > 0; pending = pending[1:] {
		text, _ := os.ReadFile(pending[0]) // what cannot be read cannot be built either
		for _, match := range includeLine.FindAllSubmatch(text, -1) {
			for _, folder := range append(folders, filepath.Dir(pending[0])) {
				source.Path = absFrom(absFrom(p.Dir, folder), string(match[1]))
				if info, err := os.Stat(source.Path); err == nil && info.Mode().IsRegular() && !seen[source.Path] {
					seen[source.Path], pending = true, append(pending, source.Path)
					a.add(source)
				}
			}
		}
	}
}

func includeFolders(flags []string) (folders []string) {
	for i, flag := range flags {
		for _, name := range []string{"-I", "-isystem", "-iquote"} {
			if folder, is := strings.CutPrefix(flag, name); is && folder != "" {
				folders = append(folders, folder)
			} else if is && i+1 < len(flags) {
				folders = append(folders, flags[i+1])
			}
		}
	}
	return folders
}
