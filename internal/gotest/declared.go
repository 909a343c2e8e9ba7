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
	files, unread := Functions(filepath.Join(root, folder))
	return func(name string) error {
		function, _, _ := strings.Cut(name, "/")
		switch {
		case files[function] != nil:
			return nil
		case unread != nil:
			return unread
		}
		return fmt.Errorf("%s:%s %w", folder, function, ErrUndeclared)
	}
}

// Functions holds, by a function's name, the names of the folder's test files that declare it.
// With an error, it holds what could be read.
func Functions(dir string) (map[string][]string, error) {
	files, unread := os.ReadDir(dir)
	if errors.Is(unread, fs.ErrNotExist) {
		unread = nil
	}
	functions := map[string][]string{}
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
				functions[f.Name.Name] = append(functions[f.Name.Name], file.Name())
			}
		}
	}
	return functions, unread
}

// Absent reports whether the run showed that its binary has no test of that name.
func (r Run) Absent() bool { return r.Status == Unfinished && strings.HasPrefix(r.Reason, noSuchTest) }
