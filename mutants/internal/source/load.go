package source

import (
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
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Package is a package without its tests. It is not safe for concurrent use.
type Package struct {
	// Folder is as in "./store".
	Folder, ImportPath, ModulePath string
	Files                          []*File
	// Ignored names the files that build constraints leave out.
	Ignored []string
	Fset    *token.FileSet
	// Info lacks the types that come from C.
	Info *types.Info

	goVersion string
	imports   importFunc
	// tolerated counts the errors in clean source, which come from not knowing C.
	tolerated int
}

// File is one Go file.
type File struct {
	// Name is a slash path below the root.
	Name   string
	Text   []byte
	Syntax *ast.File
}

// Offset is the place of pos in Text.
func (f *File) Offset(pos token.Pos) int { return int(pos - f.Syntax.FileStart) }

// Slice is the text between two places.
func (f *File) Slice(from, to token.Pos) string { return string(f.Text[f.Offset(from):f.Offset(to)]) }

type importFunc func(path string) (*types.Package, error)

func (f importFunc) Import(path string) (*types.Package, error) { return f(path) }

// Load type-checks the packages in these folders.
func (m Module) Load(ctx context.Context, tags, folders []string) ([]*Package, error) {
	const fields = "-json=Dir,ImportPath,Export,DepOnly,Module,Error,GoFiles,CgoFiles,IgnoredGoFiles"
	all, err := m.list(ctx, m.Root, tags, append([]string{"-deps", "-export", fields, "--"}, folders...)...)
	if err != nil {
		return nil, err
	}
	exports := map[string]string{}
	fset := token.NewFileSet()
	compiled := importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	var packages []*Package
	for _, l := range all { // Dependencies come first.
		exports[l.ImportPath] = l.Export
		empty := len(l.GoFiles)+len(l.CgoFiles) == 0
		if l.Error != nil && (l.DepOnly || !empty || len(l.IgnoredGoFiles) == 0) {
			return nil, fmt.Errorf("%s does not build: %s", l.ImportPath, strings.TrimSpace(l.Error.Err))
		}
		if l.DepOnly {
			continue
		}
		p := &Package{Folder: m.folder(l.Dir), ImportPath: l.ImportPath, Fset: fset, imports: compiled.Import}
		if err := p.read(l); err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	slices.SortFunc(packages, func(a, b *Package) int { return strings.Compare(a.Folder, b.Folder) })
	return packages, nil
}

func (p *Package) read(l listed) error {
	if l.Module != nil {
		p.ModulePath, p.goVersion = l.Module.Path, "go1.16" // what go takes a go.mod without a version for
		if l.Module.GoVersion != "" {
			p.goVersion = "go" + l.Module.GoVersion
		}
	}
	for _, name := range l.IgnoredGoFiles {
		if !strings.HasSuffix(name, "_test.go") {
			p.Ignored = append(p.Ignored, path.Join(p.Folder, name))
		}
	}
	var trees []*ast.File
	for _, name := range slices.Sorted(slices.Values(slices.Concat(l.GoFiles, l.CgoFiles))) {
		f := &File{Name: path.Join(p.Folder, name)}
		var err error
		if f.Text, err = os.ReadFile(filepath.Join(l.Dir, name)); err != nil {
			return err
		}
		if f.Syntax, err = parse(p.Fset, f.Name, f.Text); err != nil {
			return err
		}
		p.Files, trees = append(p.Files, f), append(trees, f.Syntax)
	}
	p.Info = &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}
	_, faults := p.check(trees, p.Info, p.imports)
	if p.tolerated = len(faults); p.tolerated > 0 && len(l.CgoFiles) == 0 {
		return fmt.Errorf("go builds %s, but this surety, made with %s, cannot read it; install it again with your go: %w",
			p.ImportPath, runtime.Version(), faults[0])
	}
	return nil
}

func parse(fset *token.FileSet, name string, text []byte) (*ast.File, error) {
	return parser.ParseFile(fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
}

func (p *Package) check(trees []*ast.File, info *types.Info, imports importFunc) (*types.Package, []types.Error) {
	var faults []types.Error
	config := types.Config{
		GoVersion: p.goVersion, Importer: imports, FakeImportC: true, Sizes: types.SizesFor("gc", runtime.GOARCH),
		Error: func(err error) {
			if fault, ok := errors.AsType[types.Error](err); ok {
				faults = append(faults, fault)
			}
		},
	}
	checked, _ := config.Check(p.ImportPath, p.Fset, trees, info)
	return checked, faults
}

// Fault is where a changed package does not compile.
type Fault struct {
	File string
	Line int
}

// Faults type-checks the package with some files replaced. They may import extra, if it is not nil.
func (p *Package) Faults(replaced map[string][]byte, extra *types.Package) []Fault {
	var trees []*ast.File
	for _, f := range p.Files {
		tree := f.Syntax
		if text, ok := replaced[f.Name]; ok {
			var err error
			tree, err = parse(p.Fset, f.Name, text)
			defer p.Fset.RemoveFile(p.Fset.File(tree.FileStart))
			if err != nil {
				return []Fault{{File: f.Name}}
			}
		}
		trees = append(trees, tree)
	}
	_, found := p.check(trees, nil, func(path string) (*types.Package, error) {
		if extra != nil && path == extra.Path() {
			return extra, nil
		}
		return p.imports(path)
	})
	if len(found) <= p.tolerated {
		return nil
	}
	var faults []Fault
	for _, fault := range found {
		faults = append(faults, Fault{File: p.Fset.PositionFor(fault.Pos, false).Filename, Line: p.Fset.Position(fault.Pos).Line})
	}
	return faults
}
