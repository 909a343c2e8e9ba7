package gobuild

import (
	"os"
	"path/filepath"
	"strings"
)

// Hiders are the go.mod files that keep some of these absolute files from a pattern such as ./...
func (l Look) Hiders(files []string) (hiders []Source) {
	seen := map[string]bool{}
	for _, file := range files {
		for _, top := range l.searched {
			below, inside := strings.CutPrefix(filepath.Dir(file), top+"/")
			if !inside || filepath.Ext(file) != ".go" {
				continue
			}
			for name := range strings.SplitSeq(below, "/") {
				if top = filepath.Join(top, name); hiddenFromPatterns(name) {
					break
				} else if seen[top] {
					continue
				}
				seen[top] = true
				if info, err := os.Stat(filepath.Join(top, "go.mod")); err == nil && !info.IsDir() {
					hiders = append(hiders, Source{Path: filepath.Join(top, "go.mod")})
				}
			}
		}
	}
	return hiders
}

func hiddenFromPatterns(folder string) bool {
	return folder == "testdata" || strings.HasPrefix(folder, ".") || strings.HasPrefix(folder, "_")
}
