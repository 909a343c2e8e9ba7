// Package source reads a model and all that it imports, once. Quint only ever sees a private copy
// of what was read, so an edit while it runs cannot make its output differ from the digest.
package source

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/textfile"
)

var (
	limit = textfile.Limit{Name: "model", MiB: 16}
	// token finds comments, strings and the keyword that comes before an import's path.
	token = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|"[^"]*"|\bfrom\b`)
)

// Set is the text of a model's file and of its transitive imports.
type Set struct {
	root  string
	file  string
	texts map[string]string // by path, relative to root
}

// Read reads file, which is relative to root. An import that does not exist is left out, for Quint
// to report with its position.
func Read(root, file string) (*Set, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	s := &Set{root: root, file: filepath.Clean(file), texts: map[string]string{}}
	return s, s.add(s.file)
}

func (s *Set) add(file string) error {
	if _, seen := s.texts[file]; seen {
		return nil
	}
	text, err := textfile.Read(filepath.Join(s.root, file), limit)
	if err != nil {
		return err
	}
	s.texts[file] = string(text)
	for _, imported := range imports(s.texts[file]) {
		if err := s.add(filepath.Join(filepath.Dir(file), imported+".qnt")); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// imports may find too much, which only widens the digest. If it found too little, Quint would
// miss the file in its copy and fail.
func imports(text string) []string {
	var paths []string
	afterFrom := false
	for _, t := range token.FindAllString(text, -1) {
		if t[0] == '/' {
			continue
		}
		if afterFrom && t[0] == '"' {
			paths = append(paths, strings.Trim(t, `"`))
		}
		afterFrom = t == "from"
	}
	return paths
}

// File is the path of the model's own file, relative to the root.
func (s *Set) File() string { return s.file }

// Files lists the files that were read, relative to the root.
func (s *Set) Files() []string { return slices.Sorted(maps.Keys(s.texts)) }

// Digest covers every file's text and its path from the root, so checkouts share cache entries.
func (s *Set) Digest() string {
	sum := digest.New()
	sum.Add(s.file)
	for _, file := range slices.Sorted(maps.Keys(s.texts)) {
		sum.Add(file, s.texts[file])
	}
	return sum.Sum()
}

// Copy writes the files below dir and returns the folder that stands for the root. That lies as
// deep in dir as the root does in the file system, to leave room for imports from above it.
func (s *Set) Copy(dir string) (root string, err error) {
	root = filepath.Join(dir, s.root)
	if err := os.MkdirAll(root, 0o700); err != nil {
		return "", err
	}
	for file, text := range s.texts {
		path := filepath.Join(dir, filepath.Join(s.root, file))
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return "", err
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			return "", err
		}
	}
	return filepath.EvalSymlinks(root)
}

var moduleHead = regexp.MustCompile(`\bmodule\s+([\w:]+)\s*\{`)

// Modules names the modules in the model's own file. The file must be one that Quint parses.
func (s *Set) Modules() []string {
	var names []string
	for _, match := range moduleHead.FindAllStringSubmatch(token.ReplaceAllString(s.texts[s.file], " "), -1) {
		names = append(names, match[1])
	}
	return names
}
