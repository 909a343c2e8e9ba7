package config

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/surety/surety/internal/result"
)

// Test addresses one Go test, written PACKAGE:TEST.
type Test struct {
	// Package is a folder below the root, as in "./store", or ".".
	Package string
	// Name is the test as `go test -v` prints it, as in "TestPut" or "TestPut/empty".
	Name string
}

var testName = regexp.MustCompile(`^(Test|Example|Fuzz)[\pL\pN_]*(/[^\s/,"]+)*$`)

// ParseTest reads PACKAGE:TEST. Spellings of one package give equal Tests.
func ParseTest(address string) (Test, error) {
	folder, name, _ := strings.Cut(address, ":")
	if !testName.MatchString(name) {
		return Test{}, fmt.Errorf("%q is not PACKAGE:TEST, as in ./store:TestPut", address)
	}
	relative := folder == "." || strings.HasPrefix(folder, "./")
	if !relative || !filepath.IsLocal(folder) || strings.Contains(folder, "...") {
		return Test{}, fmt.Errorf("the package of %q must be one folder below the root, as in ./store", address)
	}
	if folder = path.Clean(folder); folder != "." {
		folder = "./" + folder
	}
	return Test{Package: folder, Name: name}, nil
}

func (t Test) String() string { return t.Package + ":" + t.Name }

// IsZero reports whether no test is named.
func (t Test) IsZero() bool { return t == Test{} }

// ResultID is the id under which claims cite the test.
func (t Test) ResultID() string { return result.ID(result.KindTest, t.String()) }

// BuildOf returns all that any model, mutant or claim asks of the test's build.
// A test is built one way, so that one clean run speaks for all of them.
func (c *Config) BuildOf(test Test) (race bool, tags []string) {
	add := func(names, wantsRace bool, wantsTags []string) {
		if names {
			race, tags = race || wantsRace, append(tags, wantsTags...)
		}
	}
	for _, m := range c.Models {
		add(m.Replay == test || m.Concurrent == test, m.Race, m.Tags)
	}
	for _, m := range c.Mutants {
		add(m.KilledBy == test, m.Race, m.Tags)
	}
	id := test.ResultID()
	for _, claim := range c.Claims {
		add(slices.Contains(claim.Evidence, id), claim.Race, claim.Tags)
	}
	slices.Sort(tags)
	return race, slices.Compact(tags)
}
