package plan

import (
	"context"
	"errors"
	"go/ast"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/sets"
	"github.com/surety/surety/mutants/internal/changed"
	"github.com/surety/surety/mutants/internal/generate"
	"github.com/surety/surety/mutants/internal/source"
)

const (
	constrained = "a build constraint leaves it out"
	generated   = "it is generated"
	excluded    = "the config excludes it"
)

func matches(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		matched, _ := path.Match(glob, name) // The config has checked its form.
		return matched
	})
}

func (p *Plan) generate(context.Context) error {
	for _, group := range p.Groups {
		for _, pkg := range group.Packages {
			var files, functions []string
			for _, entry := range p.entries[pkg.Folder] {
				files, functions = append(files, entry.ExcludeFiles...), append(functions, entry.ExcludeFunctions...)
			}
			for _, name := range pkg.Ignored {
				p.Skipped[name] = constrained
			}
			for _, file := range pkg.Files {
				switch {
				case matches(files, path.Base(file.Name)):
					p.Skipped[file.Name] = excluded
				case ast.IsGenerated(file.Syntax):
					p.Skipped[file.Name] = generated
				default:
					mutants := slices.DeleteFunc(generate.Mutants(pkg, file), func(m *generate.Mutant) bool { return matches(functions, m.Function) })
					group.Files, group.Mutants = append(group.Files, file), append(group.Mutants, mutants...)
				}
			}
		}
	}
	return nil
}

// checkDeclared finds the declarations that no longer name anything, as far as their packages are loaded.
func (p *Plan) checkDeclared(context.Context) error {
	loaded, ids := map[string]*source.Package{}, map[string]bool{}
	for _, group := range p.Groups {
		for _, pkg := range group.Packages {
			loaded[pkg.Folder] = pkg
		}
		for _, m := range group.Mutants {
			ids[m.ID] = true
		}
	}
	var faults []error
	for i := range p.config.Mutate.Packages {
		faults = append(faults, p.checkExclusions(&p.config.Mutate.Packages[i], loaded)...)
	}
	for _, e := range p.config.Mutate.Equivalent {
		file := generate.FileOf(e.ID)
		info, err := os.Stat(filepath.Join(p.module.Root, file))
		unseen := err == nil && !info.IsDir() && (loaded[folderOf(file)] == nil || p.Skipped[file] == constrained)
		if !ids[e.ID] && !unseen {
			faults = append(faults, usage("%s: the equivalent mutant %s no longer exists; remove the stale declaration, or find its new id with surety mutate --list", e.Pos, e.ID))
		}
	}
	return errors.Join(faults...)
}

// checkExclusions keeps a renaming from exposing code that must not be mutated.
func (p *Plan) checkExclusions(entry *config.MutatedPackage, loaded map[string]*source.Package) []error {
	var files, functions []string
	for folder, entries := range p.entries {
		if !slices.Contains(entries, entry) {
			continue
		} else if loaded[folder] == nil {
			return nil
		}
		for _, name := range loaded[folder].Ignored {
			files = append(files, path.Base(name))
		}
		for _, file := range loaded[folder].Files {
			files, functions = append(files, path.Base(file.Name)), append(functions, generate.Functions(file)...)
		}
	}
	var faults []error
	check := func(key string, globs, names []string) {
		for _, glob := range globs {
			if !slices.ContainsFunc(names, func(name string) bool { return matches([]string{glob}, name) }) {
				faults = append(faults, usage("%s: %s: %q matches nothing in %s%s", entry.Pos, key, glob, entry.Package, config.Suggest(glob, sets.Sorted(names))))
			}
		}
	}
	check("excludeFiles", entry.ExcludeFiles, files)
	check("excludeFunctions", entry.ExcludeFunctions, functions)
	return faults
}

func set(words []string) map[string]bool {
	all := map[string]bool{}
	for _, word := range words {
		all[word] = true
	}
	return all
}

func (p *Plan) narrow(ctx context.Context) error {
	files, ids := set(p.selection.Files), set(p.selection.IDs)
	missing := set(slices.Concat(p.selection.Files, p.selection.IDs))
	for name := range p.Skipped {
		if delete(missing, name); len(files) > 0 && !files[name] {
			delete(p.Skipped, name)
		}
	}
	for _, group := range p.Groups {
		group.Files = slices.DeleteFunc(group.Files, func(f *source.File) bool {
			delete(missing, f.Name)
			return len(files) > 0 && !files[f.Name]
		})
		group.Mutants = slices.DeleteFunc(group.Mutants, func(m *generate.Mutant) bool {
			delete(missing, m.ID)
			return len(files) > 0 && !files[m.File.Name] || len(ids) > 0 && !ids[m.ID]
		})
	}
	if len(missing) > 0 {
		return usage("the selected packages have no %s; surety mutate --list shows their mutants", slices.Min(slices.Collect(maps.Keys(missing))))
	}
	if p.selection.Since == "" {
		return nil
	}
	return p.keepChanged(ctx)
}

func (p *Plan) keepChanged(ctx context.Context) error {
	revision, err := changed.Since(ctx, p.module.Root, p.selection.Since)
	if err != nil {
		return err
	}
	for _, group := range p.Groups {
		lines := map[*source.File]map[int]bool{}
		for _, file := range group.Files {
			if lines[file], err = revision.Lines(ctx, file.Name, file.Text); err != nil {
				return err
			}
		}
		group.Mutants = slices.DeleteFunc(group.Mutants, func(m *generate.Mutant) bool {
			for line, last := m.Lines(); line <= last; line++ {
				if lines[m.File][line] {
					return false
				}
			}
			return true
		})
	}
	return nil
}

// Unwatched describes those of some files that are in the build, and yet are not rewritten.
func (p *Plan) Unwatched(files []string) []string {
	var all []string
	for _, name := range files {
		if why, skipped := p.Skipped[name]; skipped && why != constrained {
			all = append(all, name+": "+why)
		}
	}
	return all
}
