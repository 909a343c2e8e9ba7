package promised

import (
	"flag"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/surety/surety"

var add = flag.Bool("add", false, "add what is newly exported to api.txt")

// exported describes every package that another module can import, from the compiler's own export data.
var exported = sync.OnceValues(func() ([]string, error) {
	// go test does not know what go list reads. Having read each folder here, it caches no pass across an edit.
	err := filepath.WalkDir("../..", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", ".surety", "bin", "testdata"}, entry.Name()) {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	list := func(args ...string) ([]string, error) {
		command := exec.Command("go", append([]string{"list"}, args...)...)
		command.Stderr = os.Stderr
		out, err := command.Output()
		return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' }), err
	}
	paths, err := list("-e", "-find", "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, module+"/...")
	if err != nil {
		return nil, err
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") })
	files, err := list(append([]string{"-export", "-f", "{{.Export}}"}, paths...)...)
	if err != nil {
		return nil, err
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(files[slices.Index(paths, path)])
	})
	packages := make([]*types.Package, len(paths))
	for i, path := range paths {
		if packages[i], err = compiled.Import(path); err != nil {
			return nil, err
		}
	}
	return describe(module, packages...), nil
})

func without(all, these []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(line string) bool { return slices.Contains(these, line) })
}

func TestTheAPIIsAsListed(t *testing.T) {
	now, err := exported()
	require.NoError(t, err)
	listed := strings.FieldsFunc(read(t, "api.txt"), func(r rune) bool { return r == '\n' || r == '\r' })
	if *add {
		listed = append(listed, without(now, listed)...)
		slices.Sort(listed)
		require.NoError(t, os.WriteFile("api.txt", []byte(strings.Join(listed, "\n")+"\n"), 0o644))
	}
	if gone := without(listed, now); len(gone) > 0 {
		t.Errorf("this is promised, and was removed or changed; put it back:\n%s", strings.Join(gone, "\n"))
	}
	if added := without(now, listed); len(added) > 0 {
		t.Errorf("this would be promised for ever; unexport it, or run `go test ./internal/promised -add`:\n%s", strings.Join(added, "\n"))
	}
}

func TestLibrariesNameNoInternalType(t *testing.T) {
	now, err := exported()
	require.NoError(t, err)
	library := regexp.MustCompile(`^(gate|replay|seeds|quint/itf): .*\binternal/`)
	assert.Equal(t, []string{"quint/itf: type Value = internal/value.Value"}, // Its members are listed.
		slices.DeleteFunc(slices.Clone(now), func(line string) bool { return !library.MatchString(line) }))
}

func TestTheListingShowsEachKindOfBreak(t *testing.T) {
	const source = `package p
		const Limit = 3
		var Default Shape
		type Kind string
		type base struct{ Depth int }
		type Shape struct { base; Sides int "json:\"sides\""; area int }
		func (Shape) Grow(by int) error { return nil }
		func First[T any](all ...T) {}`
	listed := func(source string) []string {
		set := token.NewFileSet()
		file, err := parser.ParseFile(set, "p.go", source, 0)
		require.NoError(t, err)
		p, err := new(types.Config).Check(module+"/p", set, []*ast.File{file}, nil)
		require.NoError(t, err)
		return describe(module, p)
	}
	lost := func(from, to string) []string {
		require.Contains(t, source, from)
		return without(listed(source), listed(strings.Replace(source, from, to, 1)))
	}
	for _, c := range []struct{ from, to, lost string }{
		{"= 3", "= 4", "const Limit untyped int = 3"},
		{"Default Shape", "Default *Shape", "var Default Shape"},
		{"Kind string", "Kind int", "type Kind string"},
		{"Depth", "depth", "field base.Depth int"},
		{"Sides int", "Sides uint", `field Shape.Sides int json:"sides"`},
		{"sides", "edges", `field Shape.Sides int json:"sides"`},
		{"(Shape)", "(*Shape)", "method (Shape) Grow(int) error"},
		{"by int", "by, to int", "method (Shape) Grow(int) error"},
		{"T any", "T comparable", "func First[T any](...T)"},
		{"...T", "[]T", "func First[T any](...T)"},
	} {
		assert.Equal(t, []string{"p: " + c.lost}, lost(c.from, c.to), c.to)
	}
	for from, to := range map[string]string{"by int": "factor int", "area int": "Area float64", "const": "func New() {}; const"} {
		assert.Empty(t, lost(from, to), to)
	}
}
