package gotest

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/surety/surety/internal/proc"
	"github.com/surety/surety/internal/sets"
)

const listedFields = "Dir,Module,GoFiles,CgoFiles,CFiles,HFiles,SFiles,SysoFiles,EmbedFiles"

type listedPackage struct {
	Dir    string
	Module *listedModule

	GoFiles, CgoFiles, CFiles, HFiles, SFiles, SysoFiles, EmbedFiles []string
}

type listedModule struct {
	Dir, GoMod, Version string
	Replace             *listedModule
}

// local reports whether the module is read from a folder, so that no checksum holds it.
func (m *listedModule) local() bool {
	if m != nil && m.Replace != nil {
		return m.Replace.Version == ""
	}
	return m != nil && m.Version == ""
}

// LocalSources lists what a build reads that no module checksum pins, as sorted
// slash paths relative to the root: each file below the root, and the folder of
// each module outside it.
func (r *Runner) LocalSources(ctx context.Context, build Build) ([]string, error) {
	args := append([]string{"list", "-deps", "-test", "-json=" + listedFields}, build.flags()...)
	out, err := proc.Output(ctx, r.goCommand(filepath.Join(r.root, build.Package), args...))
	if err != nil {
		return nil, fmt.Errorf("listing the sources of %s: %w", build.Package, err)
	}
	var sources []string
	if r.workspace != "off" {
		sources = append(sources, r.relative(r.workspace))
	}
	packages, err := Listed[listedPackage](out)
	if err != nil {
		return nil, fmt.Errorf("listing the sources of %s: %w", build.Package, err)
	}
	for _, pkg := range packages {
		sources = append(sources, r.sourcesOf(pkg)...)
	}
	return sets.Sorted(sources), nil
}

func (r *Runner) sourcesOf(pkg listedPackage) []string {
	dir := r.relative(pkg.Dir)
	if !filepath.IsLocal(dir) {
		if pkg.Module.local() {
			return []string{r.relative(pkg.Module.Dir)}
		}
		return nil
	}
	var sources []string
	if pkg.Module.local() && pkg.Module.GoMod != "" {
		sources = append(sources, r.relative(pkg.Module.GoMod))
	}
	for _, name := range slices.Concat(pkg.GoFiles, pkg.CgoFiles, pkg.CFiles, pkg.HFiles, pkg.SFiles, pkg.SysoFiles, pkg.EmbedFiles) {
		// The test's generated main is in the build cache, and is named in full.
		if !filepath.IsAbs(name) {
			sources = append(sources, filepath.ToSlash(filepath.Join(dir, name)))
		}
	}
	return sources
}

func (r *Runner) relative(path string) string {
	if relative, err := filepath.Rel(r.root, path); err == nil {
		return filepath.ToSlash(relative)
	}
	return path
}
