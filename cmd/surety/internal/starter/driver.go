package starter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/surety/surety/cmd/surety/internal/skeleton"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/shape"
	"github.com/surety/surety/quint"
)

// Driver is a skeleton that was written.
type Driver struct {
	File, Model string
	Test        config.Test
	// Entry is the item of `models` that the config still needs, if it has none for this model.
	Entry string
	// Uncited says that the config has the model, and does not name Test as its replay.
	Uncited bool
	// Unnamed says that a branch of the step records no action, which no driver can follow.
	Unnamed bool
}

// planDriver reads the model as the config has it, if there is a config and it does. The driver is
// external, in package NAME_test, if the library uses this module: inside the package it could close an import cycle.
func planDriver(ctx context.Context, root string, c *config.Config, o Options, external bool) (*Driver, file, error) {
	m, declared, err := findModel(root, c, o)
	if err != nil {
		return nil, file{}, err
	}
	dir, err := relative(root, cmp.Or(o.Dir, "."))
	if err != nil {
		return nil, file{}, err
	}
	if o.Dir == "" && !m.Replay.IsZero() {
		dir = filepath.Clean(m.Replay.Package)
	}
	pkg, err := packageName(root, dir, m.Name)
	if err != nil {
		return nil, file{}, err
	}
	if external {
		pkg += "_test"
	}
	test, err := config.ParseTest(strings.TrimSuffix("./"+dir, "/.") + ":" + skeleton.TestName(m.Name))
	if err != nil {
		return nil, file{}, refuse(err)
	}
	if m.Replay.Package == test.Package {
		test = m.Replay
	}
	path := filepath.Join(dir, m.Name+"_model_test.go")
	// If the driver's own file is in the way, writing says so.
	if other := declaring(root, dir, test.Name); other != "" && other != path {
		return nil, file{}, refuse(fmt.Errorf("%s already has %s: remove that test, or choose another package with --dir; nothing was written", other, test.Name))
	}
	s, err := readShape(ctx, root, m)
	if err != nil {
		return nil, file{}, err
	}
	d := &Driver{
		File: path, Model: m.Name, Test: test,
		Unnamed: slices.ContainsFunc(s.Actions, func(a shape.Action) bool { return a.Name == "" }),
	}
	if d.Uncited = declared && m.Replay != d.Test; !declared {
		d.Entry = entry(m, d.Test, s.Predicates)
	}
	source, err := skeleton.Source(pkg, m.Name, test.Name, s)
	return d, file{d.File, source}, err
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

func findModel(root string, c *config.Config, o Options) (m config.Model, declared bool, err error) {
	path, err := relative(root, o.Model)
	if err != nil {
		return m, false, err
	}
	name := strings.Trim(notInName.ReplaceAllString(strings.TrimSuffix(filepath.Base(path), ".qnt"), "-"), "-_")
	m = config.Model{Name: cmp.Or(name, "model"), File: path, Init: o.Init, Step: o.Step, CI: config.Bounds{Main: o.Main}}
	for _, other := range c.Models {
		if filepath.Clean(other.File) != path {
			continue
		}
		if o.Init != "" || o.Step != "" || o.Main != "" {
			return m, false, refuse(fmt.Errorf("%s declares %s, so its main, init and step come from there: leave out the flags", other.Pos, path))
		}
		return other, true, nil
	}
	if other, taken := c.Model(m.Name); taken {
		return m, false, refuse(fmt.Errorf("%s already declares a model called %s: declare %s under another name, and run this again", other.Pos, m.Name, path))
	}
	return m, false, nil
}

func readShape(ctx context.Context, root string, m config.Model) (shape.Model, error) {
	model, err := quint.Open(ctx, root, m, m.CI, "")
	if errors.Is(err, quint.ErrUnknownName) {
		return shape.Model{}, refuse(fmt.Errorf("%w\nName the module and its actions with --main, --init and --step", err))
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, quint.ErrInvalidModel) {
		return shape.Model{}, refuse(err)
	}
	if err != nil {
		return shape.Model{}, err
	}
	return model.Shape(ctx)
}

// packageName is that of the Go files in a folder, or one for a folder that has none.
func packageName(root, dir, model string) (string, error) {
	path := filepath.Join(root, dir)
	for up := path; up != root; up = filepath.Dir(up) {
		if _, err := os.Stat(filepath.Join(up, "go.mod")); err == nil {
			return "", refuse(fmt.Errorf("%s is in another module: run `surety init` there", dir))
		}
	}
	// Whatever else is wrong with the package is for `go test` to say.
	if pkg, _ := build.ImportDir(path, 0); pkg.Name != "" {
		return pkg.Name, nil
	}
	if name := filepath.Base(path); token.IsIdentifier(name) {
		return name, nil
	}
	return strings.ToLower(skeleton.Exported(model)) + "model", nil
}

// declaring returns the test file in a folder that has a function of this name, or "".
func declaring(root, dir, name string) string {
	// What cannot be read or parsed is for `go test` to report.
	entries, _ := os.ReadDir(filepath.Join(root, dir))
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if !strings.HasSuffix(path, "_test.go") {
			continue
		}
		parsed, _ := parser.ParseFile(token.NewFileSet(), filepath.Join(root, path), nil, parser.SkipObjectResolution)
		if parsed != nil && slices.ContainsFunc(parsed.Decls, func(d ast.Decl) bool {
			f, ok := d.(*ast.FuncDecl)
			return ok && f.Recv == nil && f.Name.Name == name
		}) {
			return path
		}
	}
	return ""
}

// entry declares a model. Which of its predicates are invariants, only its author knows.
func entry(m config.Model, test config.Test, predicates []string) string {
	lines := []string{"  - name: " + scalar(m.Name), "    file: " + scalar(m.File)}
	for _, key := range [][2]string{{"init", m.Init}, {"step", m.Step}} {
		if key[1] != "" {
			lines = append(lines, "    "+key[0]+": "+scalar(key[1]))
		}
	}
	lines = append(lines, "    replay: "+scalar(test.String()))
	if m.CI.Main != "" {
		lines = append(lines, "    ci: {main: "+scalar(m.CI.Main)+"}")
	}
	return strings.Join(append(lines,
		"    # invariants: ["+cmp.Or(strings.Join(predicates, ", "), "NAME")+"] # keep those that must always hold",
		"    # defects: [{step: WRONG_STEP, breaks: INVARIANT}] # to show that each can fail",
	), "\n")
}
