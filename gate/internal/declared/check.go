// Package declared turns the checks of surety.yaml or of a manifest into checks on an input.
package declared

import (
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/gobuild"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/input"
	"github.com/surety/surety/gate/internal/produce"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/record"
	"github.com/surety/surety/gate/internal/reuse"
	"github.com/surety/surety/internal/digest"
)

// Check is a declared check, bound to an input.
type Check struct {
	// The globs of the embedded check are relative to InputRoot; all others to Root.
	decide.Check
	Root, InputRoot string
	// Place is Cwd as it is spelled in any copy of the input.
	Place   string
	Env     map[string]string
	Timeout time.Duration
	Produce produce.Spec
	Reuse   *Reuse
	// BuildInputs are globs of files beyond the input that Go may build from.
	BuildInputs []string

	Informational, Empirical bool

	// Input is unknown if there is a Fault. Head is the commit that a worktree departs from.
	Input history.Input
	Head  string
	Fault *reason.Error

	// boundBy has what was read to bind the check. See [Check.AsBound] for recall.
	boundBy binder
	recall  bool
	located input.Input
	// See [Check.WithBuild].
	build *gobuild.Look
}

// Reuse is what a reusable check depends on beyond its declaration and its input.
type Reuse struct {
	Env, Tools, Inputs []string
	Probes             [][]string
}

// Subject names the check's chain.
func (c Check) Subject() history.Subject { return history.Subject{Label: c.Label, Input: c.Input} }

// list makes one field of many.
func list(items ...string) string { return digest.Of(items...) }

func codes(numbers []int) string {
	var texts []string
	for _, n := range numbers {
		texts = append(texts, strconv.Itoa(n))
	}
	return list(texts...)
}

// parts is the declaration, in the pieces by which a difference is reported. They hold no absolute
// path, and nothing that comes from the input or the environment.
func (c Check) parts() (command, config, coverage string) {
	var env, paths, dependsOn []string
	for _, name := range slices.Sorted(maps.Keys(c.Env)) {
		env = append(env, name, c.Env[name])
	}
	if p := c.Produce.JSON; p != nil {
		paths = []string{p.Pass, p.Tests, p.Skipped, p.Passed}
	}
	if r := c.Reuse; r != nil {
		dependsOn = []string{list(r.Env...), list(r.Tools...), list(r.Inputs...)}
		for _, probe := range r.Probes {
			dependsOn = append(dependsOn, list(probe...))
		}
	}
	description := ""
	if c.Mode == receipt.SourceOnly {
		description = c.Identity
	}
	config = list(list(env...), description, list(c.Outputs...), list(c.AllowRewrite...), strconv.FormatBool(c.AllowDaemons),
		c.Timeout.String(), c.Produce.Producer, codes(c.Produce.FindingCodes), codes(c.Produce.SkipCodes),
		list(c.Produce.Reports...), list(paths...), strconv.FormatBool(c.Empirical), list(dependsOn...))
	if len(c.BuildInputs) > 0 {
		config = list(config, "buildInputs", list(c.BuildInputs...))
	}
	return list(c.Place, list(c.Argv...)), config, list(c.Produce.RequiredTests...)
}

// Declaration is the digest of all that the check declares, except whether it is required. The
// history stores it, so a later version must give the same digest to a check that uses no new key.
func (c Check) Declaration() string {
	command, config, coverage := c.parts()
	return list(c.Label, command, config, coverage)
}

// ReuseRequest is the wish to reuse a result of this check.
func (c Check) ReuseRequest(independent bool) reuse.Request {
	return reuse.Request{Declared: c.Reuse != nil, Independent: independent || c.Empirical}
}

// baseVariables reach a reusable check without being declared. They are part of its context too.
var baseVariables = []string{"HOME", "LANG", "LC_ALL", "PATH", "TMPDIR", "TZ"}

// passedOn names the variables that a reusable check gets from its caller.
func (c Check) passedOn() []string { return slices.Concat(baseVariables, c.Reuse.Env) }

// Environ is the command's whole environment.
func (c Check) Environ() []string {
	env := os.Environ()
	if c.Reuse != nil {
		env = slices.DeleteFunc(env, func(pair string) bool {
			name, _, _ := strings.Cut(pair, "=")
			return !slices.Contains(c.passedOn(), name)
		})
	}
	for _, name := range slices.Sorted(maps.Keys(c.Env)) {
		env = record.WithVariable(env, name, c.Env[name])
	}
	return record.WithVariable(env, "PWD", c.Cwd)
}
