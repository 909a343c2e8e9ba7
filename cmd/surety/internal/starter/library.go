package starter

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/surety/surety/internal/fspath"
)

const libraryModule = "github.com/surety/surety"

// LibraryCommands make a module use the copy of Surety in dir. They are run from the module's root.
func LibraryCommands(dir string) [][]string {
	return [][]string{
		{"go", "mod", "edit", "-require", libraryModule + "@v0.0.0", "-replace", libraryModule + "=" + dir},
		{"go", "mod", "tidy"},
	}
}

// libraryTarget checks that dir holds Surety, and spells it for the go.mod in root. A relative path stays relative.
func libraryTarget(ctx context.Context, root, dir string) (string, error) {
	target := fspath.Real("", dir)
	if _, err := os.Stat(filepath.Join(target, "go.mod")); err != nil {
		return "", refuse(fmt.Errorf("--library must be a checkout or an unpacked archive of Surety: %w", err))
	}
	mod, err := readGoMod(ctx, target)
	if err != nil {
		return "", refuse(err)
	}
	if mod.path != libraryModule {
		return "", refuse(fmt.Errorf("--library must be a checkout or an unpacked archive of Surety, and %s holds the module %s", dir, mod.path))
	}
	if target == root {
		return "", refuse(errors.New("this module is Surety itself: run `surety init` in your own"))
	}
	if filepath.IsAbs(dir) {
		return target, nil
	}
	from, err := filepath.Rel(root, target)
	if filepath.IsLocal(from) {
		from = "./" + from
	}
	return from, err
}

// addLibrary leaves go.mod and go.sum as they were if it fails.
func addLibrary(ctx context.Context, root, target string) (err error) {
	for _, name := range []string{"go.mod", "go.sum"} {
		restore, unread := keep(filepath.Join(root, name))
		if unread != nil {
			return unread
		}
		defer func() {
			if err != nil {
				err = errors.Join(err, restore())
			}
		}()
	}
	commands := LibraryCommands(target)
	// While no file imports the library, tidying drops it. `go get` would ask a proxy for the unpublished module.
	commands = append(commands, commands[0], []string{"go", "list", "-mod=mod", "-deps", libraryModule + "/replay"})
	for _, command := range commands {
		if _, err := goIn(ctx, root, command[1:]...); err != nil {
			return err
		}
	}
	return nil
}

func keep(path string) (restore func() error, err error) {
	path = fspath.Real("", path)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return func() error { return os.RemoveAll(path) }, nil
	}
	return func() error { return renameio.WriteFile(path, content, 0o666, renameio.WithExistingPermissions()) }, err
}

// libraryRequires reports whether the copy of Surety in target is built from the module at this path.
func libraryRequires(ctx context.Context, root, target, path string) bool {
	if target == "" {
		return false
	}
	// A copy that cannot be read is for `go test` to report.
	library, _ := readGoMod(ctx, fspath.Real(root, target))
	return library.versions[path] != ""
}

var globEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)

// buildInput is the glob that declares the library to a go-test check, or "" if there is none.
// A copy inside the module needs one too: it may be ignored, or a checkout of its own.
func buildInput(target string) string {
	if target == "" {
		return ""
	}
	return globEscaper.Replace(filepath.Clean(target))
}
