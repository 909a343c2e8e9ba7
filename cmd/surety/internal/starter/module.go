package starter

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/git"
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
	// versions maps each required module to its version, and replacement is the folder that stands for Surety.
	versions    map[string]string
	replacement string
}

func readGoMod(ctx context.Context, root string) (goMod, error) {
	text, err := goIn(ctx, root, "mod", "edit", "-json", "go.mod")
	mod := goMod{path: gjson.Get(text, "Module.Path").Str, goVersion: gjson.Get(text, "Go").Str, versions: map[string]string{}}
	for _, required := range gjson.Get(text, "Require").Array() {
		mod.versions[required.Get("Path").Str] = required.Get("Version").Str
	}
	if target := gjson.Get(text, fmt.Sprintf("Replace.#(Old.Path==%q).New", libraryModule)); !target.Get("Version").Exists() {
		mod.replacement = target.Get("Path").Str
	}
	return mod, err
}

// Raise is a version in go.mod that the library made higher.
type Raise struct{ Name, From, To string }

func raised(before, after goMod) (all []Raise) {
	if before.goVersion != after.goVersion {
		all = append(all, Raise{"Go", before.goVersion, after.goVersion})
	}
	for _, name := range slices.Sorted(maps.Keys(before.versions)) {
		if from, to := before.versions[name], after.versions[name]; to != "" && to != from && name != libraryModule {
			all = append(all, Raise{name, from, to})
		}
	}
	return all
}

// workspaceLags reports whether a go.work applies in root that leaves its module out, or has an older Go.
func workspaceLags(ctx context.Context, root string, mod goMod) (bool, error) {
	out, err := proc.Output(ctx, proc.Spec{Args: []string{"go", "env", "GOWORK"}, Dir: root})
	file := strings.TrimSuffix(string(out), "\n")
	if err != nil || file == "" || file == "off" {
		return false, err
	}
	text, err := goIn(ctx, root, "work", "edit", "-json", file)
	used := slices.ContainsFunc(gjson.Get(text, "Use.#.DiskPath").Array(), func(dir gjson.Result) bool {
		return fspath.Real(filepath.Dir(file), dir.Str) == root
	})
	return !used || version.Compare("go"+gjson.Get(text, "Go").Str, "go"+mod.goVersion) < 0, err
}

// ignored lists those of the paths that git would not add. It is only advice: where git gives no answer, `surety run` says why.
func ignored(ctx context.Context, root string, paths []string) []string {
	repo, err := git.Open(ctx, root)
	if err != nil {
		return nil
	}
	listing, err := repo.List(ctx, root)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return slices.Contains(listing.Untracked, path) || slices.ContainsFunc(listing.Index, func(e git.IndexEntry) bool { return e.Path == path })
	})
}

// relative spells a path from the root, as the config does, or refuses one that is outside it.
func relative(root, path string) (string, error) {
	from, err := filepath.Rel(root, fspath.Real("", path))
	if err != nil || !filepath.IsLocal(from) {
		return "", refuse(fmt.Errorf("%s is outside the module at %s", path, root))
	}
	return from, nil
}
