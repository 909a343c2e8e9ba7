package gobuild

import (
	"path/filepath"
	"slices"
	"strings"
)

const listedFields = "ImportPath,Dir,Standard,Module,Error,GoFiles,CgoFiles,CFiles,CXXFiles,MFiles,HFiles,FFiles,SFiles," +
	"SwigFiles,SwigCXXFiles,SysoFiles,EmbedFiles,IgnoredGoFiles,IgnoredOtherFiles,CgoCPPFLAGS,CgoCFLAGS,CgoCXXFLAGS"

// listed is a package as `go list` prints it. With -test, test files are among those of its variants.
type listed struct {
	ImportPath, Dir string
	Standard        bool
	Module          *module
	Error           *struct{}

	GoFiles, CgoFiles, CFiles, CXXFiles, MFiles, HFiles, FFiles, SFiles []string
	SwigFiles, SwigCXXFiles, SysoFiles, EmbedFiles                      []string
	IgnoredGoFiles, IgnoredOtherFiles                                   []string
	CgoCPPFLAGS, CgoCFLAGS, CgoCXXFLAGS                                 []string
}

type module struct {
	Path, Version, Dir, GoMod string
	Main                      bool
	Replace                   *module
}

// versioned reports whether the module is known by a version, and not by a folder.
func (m *module) versioned() bool {
	if m != nil && m.Replace != nil {
		m = m.Replace
	}
	return m != nil && m.Version != ""
}

func (a *asker) addPackage(p listed) {
	name, _, _ := strings.Cut(p.ImportPath, " [")
	// A wrapper may have set the tag without which a package has no files.
	onlyConstrained := a.Wrapped && len(p.GoFiles)+len(p.CgoFiles) == 0 && len(p.IgnoredGoFiles) > 0
	if p.Error != nil && !onlyConstrained {
		a.broken = append(a.broken, name)
	}
	if p.Dir == "" {
		return
	}
	a.folders[name] = p.Dir
	if p.Standard || p.Module.versioned() && strings.HasPrefix(p.Dir, filepath.Clean(a.cache)+"/") {
		return
	}
	a.stamp(p.Dir)
	source := Source{folder: p.Dir}
	if vendor, below := strings.CutSuffix(p.Dir, "/"+name); below && p.Module != nil && !p.Module.Main && filepath.Base(vendor) == "vendor" {
		source.Field = vendorField
		a.addIfThere(Source{Path: filepath.Join(vendor, "modules.txt"), Field: vendorField, folder: p.Dir})
	} else if p.Module != nil {
		source.Field = a.addModule(p.Module, p.Dir)
	}
	addAll := func(lists ...[]string) {
		for _, file := range slices.Concat(lists...) {
			if !filepath.IsAbs(file) { // as only the tests' main is, which Go writes to its cache
				source.Path = filepath.Join(p.Dir, file)
				a.add(source)
			}
		}
	}
	addAll(p.GoFiles, p.CgoFiles, p.CFiles, p.CXXFiles, p.MFiles, p.HFiles, p.FFiles, p.SFiles, p.SwigFiles, p.SwigCXXFiles, p.SysoFiles, p.EmbedFiles)
	a.addIncluded(p, source)
	if source.Constrained = true; a.Wrapped {
		addAll(p.IgnoredGoFiles, p.IgnoredOtherFiles)
	}
}

// addModule adds a module's own files, and returns its field. With -modfile, GoMod is that file.
func (a *asker) addModule(m *module, folder string) (field string) {
	if filepath.Join(m.Dir, "go.mod") != a.goMod {
		field = modulePrefix + m.Path
	}
	if field != "" && m.Dir != "" {
		a.addWhole(m.Dir, field, folder)
	}
	if m.GoMod != "" {
		goMod := a.abs(m.GoMod)
		a.add(Source{Path: goMod, Field: field, folder: folder})
		if m.Main {
			a.mains[goMod] = m.Dir
			a.addIfThere(Source{Path: strings.TrimSuffix(goMod, ".mod") + ".sum", Field: field, folder: folder})
		}
	}
	return field
}
