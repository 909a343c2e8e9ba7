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
	"github.com/surety/surety/internal/textfile"
)

// limit bounds all of a project's files together.
var limit = textfile.Limit{Name: "Lean project", MiB: 256}

// Sources holds a project's files by their slash paths.
type Sources map[string][]byte

// Read reads the project in dir, less Lake's output and git's folder.
func Read(dir string) (Sources, error) {
	sources, err := read(os.DirFS(dir))
	if err != nil {
		return nil, fmt.Errorf("the Lean project in %s: %w", dir, err)
	}
	return sources, nil
}

func read(folder fs.FS) (Sources, error) {
	paths, err := list(folder)
	if err != nil {
		return nil, err
	}
	sources := Sources{}
	for _, path := range paths {
		content, err := fs.ReadFile(folder, path)
		if err != nil {
			return nil, err
		}
		// Lean and Lake refuse a byte-order mark. Any other file is data, and keeps its bytes.
		if filepath.Ext(path) == ".lean" || path == "lakefile.toml" || path == "lean-toolchain" {
			if content, err = textfile.Decode(content, limit); err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
		}
		sources[path] = content
	}
	return sources, sources.buildable()
}

// list holds the project to the limit before any of it is read.
func list(folder fs.FS) (paths []string, err error) {
	var total int64
	err = fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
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
		paths, total = append(paths, path), total+info.Size()
		return limit.Check(total)
	})
	return paths, err
}

var requires = regexp.MustCompile(`\brequire\b`)

// buildable refuses a project that wants another Lean, or for which Lake would fetch sources that nothing pins.
func (s Sources) buildable() error {
	const pinned = "leanprover/lean4:v" + pins.LeanVersion
	if wanted, has := s["lean-toolchain"]; has && strings.TrimSpace(string(wanted)) != pinned {
		return fmt.Errorf("lean-toolchain names %.100q, but the pin is %s", strings.TrimSpace(string(wanted)), pinned)
	}
	if len(s["lakefile.toml"])+len(s["lakefile.lean"]) == 0 {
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
