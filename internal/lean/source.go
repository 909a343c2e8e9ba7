package lean

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/surety/surety/internal/pins"
)

// maxSourceMiB bounds all of a project's files together.
const maxSourceMiB = 256

// Sources holds a project's files by their slash paths.
type Sources map[string][]byte

// Read reads the project in dir, less Lake's output and git's folder.
func Read(dir string) (Sources, error) {
	sources, folder, total := Sources{}, os.DirFS(dir), int64(0)
	err := fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			if entry.Name() == ".lake" || entry.Name() == ".git" {
				return fs.SkipDir
			}
			return nil
		}
		info, err := fs.Stat(folder, path)
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() {
			return fmt.Errorf("%s is neither a file nor a link to one", path)
		}
		if total += info.Size(); total > maxSourceMiB<<20 {
			return fmt.Errorf("it is past the Lean project limit of %d MiB", maxSourceMiB)
		}
		sources[path], err = fs.ReadFile(folder, path)
		return err
	})
	if err == nil {
		err = sources.buildable()
	}
	if err != nil {
		return nil, fmt.Errorf("the Lean project in %s: %w", dir, err)
	}
	return sources, nil
}

var requires = regexp.MustCompile(`\brequire\b`)

// buildable refuses a project that wants another Lean, or for which Lake would fetch sources that nothing pins.
func (s Sources) buildable() error {
	const pinned = "leanprover/lean4:v" + pins.LeanVersion
	if wanted, has := s["lean-toolchain"]; has && strings.TrimSpace(string(wanted)) != pinned {
		return fmt.Errorf("lean-toolchain names %.100q, but the pin is %s", strings.TrimSpace(string(wanted)), pinned)
	}
	if s["lakefile.toml"] == nil && s["lakefile.lean"] == nil {
		return errors.New("there is no lakefile.toml or lakefile.lean")
	}
	for _, name := range []string{"lakefile.toml", "lakefile.lean"} {
		if requires.Match(s[name]) {
			return fmt.Errorf("%s has the word require, but a project may depend only on Lean's core", name)
		}
	}
	return nil
}

// FileOf finds a module's source, which a lakefile may have put below a folder of its choice.
func (s Sources) FileOf(module string) (file string, found bool) {
	wanted := "/" + strings.ReplaceAll(module, ".", "/") + ".lean"
	for path := range s {
		if strings.HasSuffix("/"+path, wanted) && (!found || len(path) < len(file) || len(path) == len(file) && path < file) {
			file, found = path, true
		}
	}
	return file, found
}

func (s Sources) write(dir string) error {
	for path, content := range s {
		path = filepath.Join(dir, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o600); err != nil {
			return err
		}
	}
	return nil
}
