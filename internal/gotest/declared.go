package gotest

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// ErrUndeclared means that a package's source has no such test function.
var ErrUndeclared = errors.New("does not exist")

// Declared reads a package's test files, whatever their build constraints, for the function of a test or subtest.
func Declared(root, folder, name string) error { return Declarations(root, folder)(name) }

// Declarations is Declared for many names, with one reading of the package.
func Declarations(root, folder string) func(name string) error {
	dir := filepath.Join(root, folder)
	files, unread := os.ReadDir(dir)
	if errors.Is(unread, fs.ErrNotExist) {
		unread = nil
	}
	functions := map[string]bool{}
	for _, file := range files {
		if !strings.HasSuffix(file.Name(), "_test.go") || strings.ContainsAny(file.Name()[:1], "._") {
			continue
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, file.Name()), nil, parser.SkipObjectResolution)
		if err != nil {
			unread = err
			continue
		}
		for _, declaration := range parsed.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && f.Recv == nil {
				functions[f.Name.Name] = true
			}
		}
	}
	return func(name string) error {
		function, _, _ := strings.Cut(name, "/")
		switch {
		case functions[function]:
			return nil
		case unread != nil:
			return unread
		}
		return fmt.Errorf("%s:%s %w", folder, function, ErrUndeclared)
	}
}

// Absent reports whether the run showed that its binary has no test of that name.
func (r Run) Absent() bool { return r.Status == Unfinished && strings.HasPrefix(r.Reason, noSuchTest) }
