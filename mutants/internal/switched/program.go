// Package switched rewrites packages so that one test binary holds all their mutants, any one of
// which can be switched on when it starts.
package switched

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"

	"github.com/surety/surety/mutants/internal/generate"
	"github.com/surety/surety/mutants/internal/source"
)

//go:embed runtime.go.txt
var runtimeText []byte

// runtimeFile exists only in the overlay. Patterns and embeds pass over a name that starts with _.
const runtimeFile = "_surety/on/on.go"

// Program is the rewritten source of some packages of one module. Each mutant has a site, as has
// each statement that is watched.
type Program struct {
	// Overlay maps paths below the root to their rewritten text.
	Overlay map[string][]byte

	runtime    *types.Package
	sites      int
	mutants    map[*generate.Mutant]int
	statements map[ast.Stmt]int
	// fixed holds the mutants that are not in Overlay. Their sites mark their statements.
	fixed map[*generate.Mutant]bool
}

// New rewrites packages to hold these of their mutants, and to watch every statement of these files.
func New(packages []*source.Package, mutants []*generate.Mutant, watched []*source.File) (*Program, error) {
	p := &Program{
		Overlay: map[string][]byte{runtimeFile: runtimeText},
		mutants: map[*generate.Mutant]int{}, statements: map[ast.Stmt]int{}, fixed: map[*generate.Mutant]bool{},
	}
	if err := p.checkRuntime(packages[0].ModulePath); err != nil {
		return nil, err
	}
	byFile := map[*source.File][]*generate.Mutant{}
	for _, m := range mutants {
		p.mutants[m], p.fixed[m], byFile[m.File] = p.sites, m.Fixed, append(byFile[m.File], m)
		p.sites++
	}
	for _, file := range watched {
		for _, s := range generate.Statements(file) {
			p.statements[s] = p.sites
			p.sites++
		}
	}
	for _, pkg := range packages {
		files := p.rewrite(pkg, byFile)
		for p.fixFaulty(pkg, byFile, pkg.Faults(files, p.runtime)) {
			files = p.rewrite(pkg, byFile)
		}
		maps.Copy(p.Overlay, files)
	}
	return p, nil
}

// checkRuntime finds the runtime's signatures, which need nothing from its imports.
func (p *Program) checkRuntime(module string) error {
	fset := token.NewFileSet()
	tree, err := parser.ParseFile(fset, runtimeFile, runtimeText, 0)
	if err == nil {
		tree.Decls = tree.Decls[1:]
		p.runtime, err = (&types.Config{IgnoreFuncBodies: true}).Check(path.Join(module, path.Dir(runtimeFile)), fset, []*ast.File{tree}, nil)
	}
	if err != nil {
		return fmt.Errorf("reading the switch: %w", err)
	}
	return nil
}

func (p *Program) rewrite(pkg *source.Package, byFile map[*source.File][]*generate.Mutant) map[string][]byte {
	files := map[string][]byte{}
	for _, file := range pkg.Files {
		r := rewrite{pkg: pkg, file: file}
		for _, s := range generate.Statements(file) {
			if site, ok := p.statements[s]; ok {
				r.before(s, expand("$.Count(#); ", site))
			}
		}
		for _, m := range byFile[file] {
			if p.fixed[m] {
				r.probe(m.Statement, p.mutants[m])
			}
		}
		for _, m := range byFile[file] {
			if !p.fixed[m] {
				r.swap(m, p.mutants[m])
			}
		}
		if len(r.edits) > 0 {
			files[file.Name] = r.apply(p.runtime.Path())
		}
	}
	return files
}

// fixFaulty takes out the switches that may have caused these faults, the likeliest first, and
// reports whether there were any.
func (p *Program) fixFaulty(pkg *source.Package, byFile map[*source.File][]*generate.Mutant, faults []source.Fault) bool {
	onFaultyLine := func(m *generate.Mutant) bool {
		first, last := pkg.Fset.Position(m.Node.Pos()).Line, pkg.Fset.Position(m.Node.End()).Line
		return slices.ContainsFunc(faults, func(f source.Fault) bool { return f.File == m.File.Name && first <= f.Line && f.Line <= last })
	}
	for _, suspect := range []func(*generate.Mutant) bool{
		// Only these call generic functions, which an old language version lacks.
		func(m *generate.Mutant) bool {
			_, operation := m.Node.(*ast.BinaryExpr)
			return operation && (m.Operator == generate.Boundary || m.Operator == generate.Arithmetic) && onFaultyLine(m)
		},
		onFaultyLine,
		func(*generate.Mutant) bool { return len(faults) > 0 },
	} {
		found := false
		for _, file := range pkg.Files {
			for _, m := range byFile[file] {
				if !p.fixed[m] && suspect(m) {
					p.fixed[m], found = true, true
				}
			}
		}
		if found {
			return true
		}
	}
	return false
}

// Site returns a mutant's site.
func (p *Program) Site(m *generate.Mutant) int { return p.mutants[m] }

// StatementSite returns the site of a statement in a watched file.
func (p *Program) StatementSite(s ast.Stmt) int { return p.statements[s] }

// Holds reports whether the mutant can be switched on in Overlay.
func (p *Program) Holds(m *generate.Mutant) bool { return !p.fixed[m] }

// Alone returns an overlay with only this mutant, always on, and a probe that marks its site.
func (p *Program) Alone(m *generate.Mutant) map[string][]byte { return p.probed(m, m.Compiled) }

// Twin returns what Alone does, but without the mutant.
func (p *Program) Twin(m *generate.Mutant) map[string][]byte { return p.probed(m) }

func (p *Program) probed(m *generate.Mutant, edits ...generate.Edit) map[string][]byte {
	r := rewrite{pkg: m.Package, file: m.File}
	r.probe(m.Statement, p.mutants[m])
	for _, e := range edits {
		r.put(e.From, e.To, e.Text)
	}
	return map[string][]byte{runtimeFile: runtimeText, m.File.Name: r.apply(p.runtime.Path())}
}
