package quality

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/gotest"
)

// finder places proofs and their Scopes in Go modules.
type finder struct {
	root string
	// packages holds folders by import path.
	packages map[string]string
}

func newFinder(root string) *finder { return &finder{root, map[string]string{}} }

func (f *finder) find(ctx context.Context, s *subject, scope []string) error {
	dir, err := f.folder(ctx, s.proof)
	if err != nil {
		return err
	}
	if s.module = gotest.ModuleRoot(dir); s.module == "" {
		return errors.New("its test is in no Go module")
	}
	s.test = config.Test{Package: strings.TrimSuffix("./"+relative(s.module, dir), "/."), Name: s.proof.Test}
	s.tags = tagsFor(dir, s.proof.Test)
	for _, name := range scope {
		path := filepath.Join(f.root, name)
		switch module := gotest.ModuleRoot(filepath.Dir(path)); {
		case module == "" || !isSource(path, relative(module, path)):
		case module == s.module:
			s.files = append(s.files, relative(module, path))
		default:
			s.foreign = append(s.foreign, name+": it is in another module")
		}
	}
	switch {
	case len(scope) == 0:
		s.unscoped = "the feature has no Scope, or it matches no file"
	case len(s.files) == 0:
		s.unscoped = "its Scope has no Go source in the module of its test"
	}
	return nil
}

// folder returns that of a proof's test.
func (f *finder) folder(ctx context.Context, proof Proof) (string, error) {
	switch {
	case strings.HasSuffix(proof.File, "_test.go") && proof.Test != "":
		return fspath.Real(f.root, filepath.Dir(proof.File)), nil
	case proof.Package == "" || proof.Test == "":
		return "", errors.New("it is not a Go test")
	case f.packages[proof.Package] != "":
		return f.packages[proof.Package], nil
	}
	runner, err := gotest.NewRunner(ctx, f.root)
	if err != nil {
		return "", err
	}
	defer runner.Close()
	out, err := runner.List(ctx, f.root, nil, "-e", "-find", "-f={{.Dir}}", "--", proof.Package)
	dir := strings.TrimSpace(string(out))
	if err != nil || dir == "" {
		return "", errors.Join(fmt.Errorf("there is no Go package %s", proof.Package), err)
	}
	f.packages[proof.Package] = fspath.Real("", dir)
	return f.packages[proof.Package], nil
}

// isSource reports whether go takes a file, whose name is below its module, for part of a package other than its tests.
func isSource(path, name string) bool {
	passedOver := func(part string) bool {
		return part == "testdata" || part == "vendor" || strings.HasPrefix(part, ".") || strings.HasPrefix(part, "_")
	}
	if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || slices.ContainsFunc(strings.Split(name, "/"), passedOver) {
		return false
	}
	_, err := os.Stat(path)
	return err == nil
}
