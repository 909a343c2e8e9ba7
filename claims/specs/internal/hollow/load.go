package hollow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/surety/surety/internal/gotest"
)

// Tests is the typed source of one package's tests. It is not safe for concurrent use.
type Tests struct {
	fset *token.FileSet
	// linked holds the packages of the test binary, by import path.
	linked map[string]*listed
	own    []*unit
}

type listed struct {
	Dir, ImportPath, Export, ForTest string
	GoFiles, CgoFiles                []string
	Module                           struct{ Main bool }
	Error                            struct{ Err string }

	unit *unit
}

// Load reads the tests of the package in dir.
func Load(ctx context.Context, runner *gotest.Runner, dir string, tags []string) (*Tests, error) {
	out, err := runner.List(ctx, dir, tags, "-e", "-test", "-deps", "-export", "-json=Dir,ImportPath,Export,ForTest,GoFiles,CgoFiles,Module,Error", ".")
	if err != nil {
		return nil, err
	}
	all, err := gotest.Listed[*listed](out)
	if err != nil {
		return nil, err
	}
	t := &Tests{fset: token.NewFileSet(), linked: map[string]*listed{}}
	var own []string
	for _, l := range all {
		path, _, _ := strings.Cut(l.ImportPath, " ")
		if l.Error.Err != "" {
			return nil, fmt.Errorf("%s does not build: %s", path, strings.TrimSpace(l.Error.Err))
		}
		// The binary holds a package as it was compiled for the tests, if it was.
		if l.ForTest != "" || t.linked[path] == nil {
			t.linked[path] = l
		}
		if l.ForTest != "" && strings.TrimSuffix(path, "_test") == l.ForTest {
			own = append(own, path)
		}
	}
	for _, path := range own {
		u, err := t.read(path)
		if err != nil {
			return nil, err
		}
		t.own = append(t.own, u)
	}
	return t, nil
}

// read type-checks a package of the module against what the compiler made of its imports.
func (t *Tests) read(path string) (*unit, error) {
	l := t.linked[path]
	if l == nil || !l.Module.Main {
		return nil, fmt.Errorf("%s is outside the module", path)
	} else if l.unit != nil {
		return l.unit, nil
	}
	u := &unit{path: path, fset: t.fset, info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
	}}
	for _, name := range append(l.GoFiles, l.CgoFiles...) {
		file, err := parser.ParseFile(t.fset, filepath.Join(l.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		u.files = append(u.files, file)
	}
	var fault error
	config := types.Config{FakeImportC: true, Error: func(err error) { fault = cmp.Or(fault, err) }}
	config.Importer = importer.ForCompiler(t.fset, "gc", func(path string) (io.ReadCloser, error) {
		if t.linked[path] == nil {
			return nil, errors.New("go list does not know it")
		}
		return os.Open(t.linked[path].Export)
	})
	// Not knowing C makes errors in files that cannot be tests.
	if u.pkg, _ = config.Check(path, t.fset, u.files, u.info); fault != nil && len(l.CgoFiles) == 0 {
		return nil, fault
	}
	u.index()
	l.unit = u
	return u, nil
}
