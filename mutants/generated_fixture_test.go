package mutants_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/mutants"
)

// unpack writes an archive of testdata to a new folder.
func unpack(tb testing.TB, name string) *config.Config {
	archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
	require.NoError(tb, err)
	dir := fspath.Real("", tb.TempDir())
	require.NoError(tb, txtar.Write(archive, dir))
	return &config.Config{Root: dir}
}

func only(packages ...string) mutants.Options {
	return mutants.Options{Selection: mutants.Selection{Packages: packages}}
}

func mutate(tb testing.TB, c *config.Config, options mutants.Options) *mutants.Report {
	found, err := mutants.Mutate(tb.Context(), c, options)
	require.NoError(tb, err)
	return found
}

// fates spells each mutant as "FUNCTION OPERATOR STATUS", with "built" added if it could not be switched.
func fates(found *mutants.Report) []string {
	var all []string
	for _, m := range found.Mutants {
		all = append(all, strings.TrimSpace(fmt.Sprintln(m.Function, m.Operator, m.Status, map[bool]string{true: "built"}[m.Built])))
	}
	return all
}
