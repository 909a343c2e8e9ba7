package config

import (
	"path"
	"path/filepath"
	"strings"
)

// Mutate says where mutants are generated. The sections of included files add up.
type Mutate struct {
	Packages   []MutatedPackage `yaml:"packages"`
	Equivalent []Equivalent     `yaml:"equivalent"`
}

// MutatedPackage is a package, or a pattern of them, in which mutants are generated.
type MutatedPackage struct {
	Pos     Pos
	Package string `yaml:"package,required"`
	// Tests are more packages whose tests may kill its mutants.
	Tests []string `yaml:"tests"`
	Tags  []string `yaml:"tags"`
	// ExcludeFiles are globs of file names, and ExcludeFunctions of names as in Open or Store.Put.
	ExcludeFiles     []string `yaml:"excludeFiles"`
	ExcludeFunctions []string `yaml:"excludeFunctions"`
	// ExcludeTests never run with its mutants.
	ExcludeTests []Test `yaml:"excludeTests"`
	// ReplayKills is the percentage of its mutants that the models' replays must kill alone, or zero.
	ReplayKills int `yaml:"replayKills"`
}

// Equivalent declares that a generated mutant cannot be told from the clean source.
type Equivalent struct {
	Pos    Pos
	ID     string `yaml:"id,required"`
	Reason string `yaml:"reason,required"`
}

func (v *validator) mutate(m *Mutate) {
	for i := range m.Packages {
		p := &m.Packages[i]
		v.enter("mutated package", path.Clean(p.Package), p.Pos)
		for _, pattern := range append([]string{p.Package}, p.Tests...) {
			relative := pattern == "." || strings.HasPrefix(pattern, "./")
			v.require(relative && filepath.IsLocal(pattern), "%q must be packages below the root, as in ./store or ./store/...", pattern)
		}
		v.distinct("tests", p.Tests)
		v.names("tags", buildTag, p.Tags...)
		v.nameGlobs("excludeFiles", p.ExcludeFiles)
		v.nameGlobs("excludeFunctions", p.ExcludeFunctions)
		for _, test := range p.ExcludeTests {
			v.require(!strings.Contains(test.Name, "/"), "excludeTests: %s is a subtest; name the whole test", test)
		}
	}
	for _, e := range m.Equivalent {
		v.enter("equivalent mutant", e.ID, e.Pos)
		v.text("id", e.ID)
		v.text("reason", e.Reason)
	}
}

func (v *validator) nameGlobs(key string, globs []string) {
	for _, glob := range globs {
		_, err := path.Match(glob, "")
		v.require(err == nil && glob != "" && !strings.Contains(glob, "/"), "%s: %q must be a name or a glob of names, with no folder", key, glob)
	}
}
