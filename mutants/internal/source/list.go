// Package source finds a module's packages and type-checks them, as they are or with files replaced.
package source

import (
	"context"
	"errors"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"strings"

	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/gotest"
)

// ErrNoPackage means that a pattern names nothing in the module.
var ErrNoPackage = errors.New("names no package of this module")

// Module is the module whose go.mod is in Root, a path with its symlinks resolved.
type Module struct {
	Root   string
	Runner *gotest.Runner
}

type listed struct {
	Dir, ImportPath, Export string
	DepOnly                 bool
	Module                  *struct{ Path, Dir, GoVersion string }
	Error                   *struct{ Err string }

	GoFiles, CgoFiles, IgnoredGoFiles, TestGoFiles, XTestGoFiles, Deps []string
}

func (m Module) list(ctx context.Context, dir string, tags []string, args ...string) ([]listed, error) {
	out, err := m.Runner.List(ctx, dir, tags, append([]string{"-e"}, args...)...)
	if err != nil {
		return nil, err
	}
	return gotest.Listed[listed](out)
}

// folder spells a package's directory as tests are addressed: "./store", or ".".
func (m Module) folder(dir string) string {
	relative, _ := filepath.Rel(m.Root, fspath.Real("", dir))
	if relative == "." {
		return relative
	}
	return "./" + filepath.ToSlash(relative)
}

// Match returns the folders of the packages that a pattern names, as go reads it in dir.
func (m Module) Match(ctx context.Context, dir string, tags []string, pattern string) ([]string, error) {
	if filepath.IsAbs(pattern) {
		pattern = fspath.Real("", pattern)
	}
	all, err := m.list(ctx, dir, tags, "-find", "-json=Dir,ImportPath,Module,Error", "--", pattern)
	if err != nil {
		return nil, err
	}
	var folders []string
	for _, p := range all {
		switch {
		case p.ImportPath == "command-line-arguments", p.Module == nil && strings.HasSuffix(pattern, ".go"):
			return nil, fmt.Errorf("%s %w: name a folder, as in ./store or . for this one, and not a file", pattern, ErrNoPackage)
		case p.Module == nil && !build.IsLocalImport(pattern) && !filepath.IsAbs(pattern) && isFolder(filepath.Join(dir, pattern)):
			return nil, fmt.Errorf("%s %w: for the folder, write ./%s", pattern, ErrNoPackage, pattern)
		case p.Module == nil && p.Error != nil:
			return nil, fmt.Errorf("%s %w: %s", pattern, ErrNoPackage, p.Error.Err)
		case p.Module == nil || fspath.Real("", p.Module.Dir) != m.Root:
			return nil, fmt.Errorf("%s %w: %s is outside it", pattern, ErrNoPackage, p.ImportPath)
		}
		folders = append(folders, m.folder(p.Dir))
	}
	if len(folders) == 0 {
		return nil, fmt.Errorf("%s %w; if its files are behind a build tag, set tags", pattern, ErrNoPackage)
	}
	return folders, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Linked returns, for each of these folders that has tests, the import paths in its test binary.
func (m Module) Linked(ctx context.Context, tags, folders []string) (map[string][]string, error) {
	args := append([]string{"-test", "-json=Dir,ImportPath,TestGoFiles,XTestGoFiles,Deps", "--"}, folders...)
	all, err := m.list(ctx, m.Root, tags, args...)
	if err != nil {
		return nil, err
	}
	linked, tested := map[string][]string{}, map[string]string{}
	for _, p := range all {
		if len(p.TestGoFiles)+len(p.XTestGoFiles) > 0 && !strings.Contains(p.ImportPath, " ") {
			tested[p.ImportPath+".test"] = m.folder(p.Dir)
			linked[m.folder(p.Dir)] = []string{p.ImportPath}
		}
	}
	for _, p := range all {
		if folder, ok := tested[p.ImportPath]; ok {
			for _, dep := range p.Deps {
				path, _, _ := strings.Cut(dep, " ")
				linked[folder] = append(linked[folder], path)
			}
		}
	}
	return linked, nil
}
