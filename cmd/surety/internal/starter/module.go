package starter

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/proc"
)

// goIn runs the go command on one module, whatever workspace lies around it.
func goIn(ctx context.Context, dir string, args ...string) (string, error) {
	out, err := proc.Output(ctx, proc.Spec{Args: append([]string{"go"}, args...), Dir: dir, Env: append(os.Environ(), "GOWORK=off")})
	return strings.TrimSuffix(string(out), "\n"), err
}

// moduleRoot finds the module that holds the working directory.
func moduleRoot(ctx context.Context) (string, error) {
	file, err := goIn(ctx, "", "env", "GOMOD")
	if err != nil {
		return "", err
	}
	if file == "" || file == os.DevNull {
		return "", refuse(errors.New("there is no go.mod here or in any folder above: run `go mod init` first"))
	}
	return fspath.Real("", filepath.Dir(file)), nil
}

// goMod is what a go.mod says.
type goMod struct {
	path, goVersion string
	// requires says whether it requires Surety, and replacement is the folder that stands for it.
	requires    bool
	replacement string
}

func readGoMod(ctx context.Context, root string) (goMod, error) {
	text, err := goIn(ctx, root, "mod", "edit", "-json", "go.mod")
	mod := goMod{
		path: gjson.Get(text, "Module.Path").Str, goVersion: gjson.Get(text, "Go").Str,
		requires: gjson.Get(text, fmt.Sprintf("Require.#(Path==%q)", libraryModule)).Exists(),
	}
	if target := gjson.Get(text, fmt.Sprintf("Replace.#(Old.Path==%q).New", libraryModule)); !target.Get("Version").Exists() {
		mod.replacement = target.Get("Path").Str
	}
	return mod, err
}

// relative spells a path from the root, as the config does, or refuses one that is outside it.
func relative(root, path string) (string, error) {
	from, err := filepath.Rel(root, fspath.Real("", path))
	if err != nil || !filepath.IsLocal(from) {
		return "", refuse(fmt.Errorf("%s is outside the module at %s", path, root))
	}
	return from, nil
}
