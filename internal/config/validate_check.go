package config

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
)

// These bounds are those of a receipt, in which every check ends up.
const (
	maxCheckTimeout = 24 * time.Hour
	maxDescription  = 500
	maxExitCode     = 255
)

var (
	labelForm = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$`)
	envName   = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_.-]*$`)
	// leavesRoot finds a way out of the root in any alternative of a glob.
	leavesRoot = regexp.MustCompile(`^(\{([^}]*,)?)?/|(^|[/{,])\.\.($|[/},])`)
)

func (v *validator) check(c *Check) {
	v.enter("check", c.Label, c.Pos)
	v.require(labelForm.MatchString(c.Label), "a label is up to 64 ASCII letters, digits, '.', '_' and '-', and starts with a letter or digit")
	v.command("run", c.Run)
	cwd, err := localPath(cmp.Or(c.Cwd, "."))
	v.require(err == nil, "cwd: %v", err)
	c.Cwd = cwd
	names := slices.Sorted(maps.Keys(c.Env))
	v.names("env", envName, names...)
	for _, name := range names {
		v.words("env: "+name, c.Env[name])
	}
	if c.SourceOnly != "" {
		v.text("sourceOnly", c.SourceOnly)
		v.require(utf8.RuneCountInString(c.SourceOnly) <= maxDescription, "sourceOnly is past the limit of %d characters", maxDescription)
	}
	v.globs("allowRewrite", c.AllowRewrite)
	v.globs("outputs", c.Outputs)
	c.Timeout = cmp.Or(c.Timeout, DefaultCheckTimeout)
	v.require(c.Timeout <= maxCheckTimeout, "timeout is past the limit of 24h")
	v.exitCodes(c)
	v.producer(c)
	if c.Reuse != nil {
		v.require(!c.Empirical, "an empirical check is never reused; remove reuse or empirical")
		v.reuse(c.Reuse)
	}
}

func (v *validator) command(key string, argv []Word) {
	v.require(len(argv) > 0 && argv[0] != "", "%s names no program", key)
	v.words(key, argv...)
}

func (v *validator) words(key string, words ...Word) {
	for _, word := range words {
		v.require(!strings.Contains(string(word), "\x00"), "%s holds a NUL, which no program can be given", key)
	}
}

// globs spells each glob as the paths that it must match are spelled. A final slash stands for all below.
func (v *validator) globs(key string, globs []string) {
	for _, glob := range globs {
		v.require(!leavesRoot.MatchString(glob) && path.Clean(glob) != ".", "%s: %q must be a glob below the root, relative to it", key, glob)
	}
	v.globsAnywhere(key, globs)
}

func (v *validator) globsAnywhere(key string, globs []string) {
	for i, glob := range globs {
		v.require(doublestar.ValidatePattern(glob), "%s: %q is not a valid glob", key, glob)
		if strings.HasSuffix(glob, "/") {
			glob += "**"
		}
		globs[i] = path.Clean(glob)
	}
	v.distinct(key, globs)
}

func (v *validator) exitCodes(c *Check) {
	if c.FindingCodes == nil && !slices.Contains(c.SkipCodes, 1) {
		c.FindingCodes = []int{1}
	}
	seen := map[int]bool{}
	for _, code := range slices.Concat(c.FindingCodes, c.SkipCodes) {
		v.require(code <= maxExitCode, "the exit code %d is not from 1 to %d", code, maxExitCode)
		v.require(!seen[code], "the exit code %d stands twice in findingCodes and skipCodes", code)
		seen[code] = true
	}
}

func (v *validator) producer(c *Check) {
	c.Producer = cmp.Or(c.Producer, ProducerExitCode)
	if producers := []string{ProducerExitCode, ProducerGoTest, ProducerJUnit, ProducerJSON}; !slices.Contains(producers, c.Producer) {
		v.unknown("producer", c.Producer, func() []string { return producers })
		return
	}
	goesWith := func(key string, given bool, producers ...string) {
		v.require(!given || slices.Contains(producers, c.Producer),
			"%s goes with the producer %s, not %s", key, strings.Join(producers, " or "), c.Producer)
	}
	goesWith("reports", len(c.Reports) > 0, ProducerJUnit, ProducerJSON)
	goesWith("json", c.JSON != nil, ProducerJSON)
	goesWith("requiredTests", len(c.RequiredTests) > 0, ProducerGoTest, ProducerJUnit, ProducerJSON)
	goesWith("buildInputs", len(c.BuildInputs) > 0, ProducerGoTest)
	for _, glob := range c.BuildInputs {
		v.require(!slices.Contains([]string{".", "..", "/"}, path.Base(path.Clean(glob))), "buildInputs: %q must name files, or a folder that does not hold the root", glob)
	}
	v.globsAnywhere("buildInputs", c.BuildInputs)
	v.globs("reports", c.Reports)
	v.ownReports(c)
	for _, name := range c.RequiredTests {
		v.text("an entry of requiredTests", name)
	}
	v.distinct("requiredTests", c.RequiredTests)

	switch c.Producer {
	case ProducerJUnit:
		v.require(len(c.Reports) > 0, "the producer junit needs reports, the globs of its XML files")
	case ProducerJSON:
		v.require(len(c.Reports) <= 1, "the producer json reads one report, or stdout if there is none")
		v.require(c.JSON != nil, "the producer json needs json, with the paths pass and tests")
		if c.JSON != nil {
			v.text("json.pass", c.JSON.Pass)
			v.text("json.tests", c.JSON.Tests)
			v.require(len(c.RequiredTests) == 0 || c.JSON.Passed != "", "requiredTests needs json.passed, the path of the names that passed")
		}
	}
}

// ownReports keeps a check from passing on a report that another wrote.
func (v *validator) ownReports(c *Check) {
	const sort = "report"
	if v.declared[sort] == nil {
		v.declared[sort] = map[string]Pos{}
	}
	for _, glob := range c.Reports {
		other, shared := v.declared[sort][glob]
		v.require(!shared, "reports: the check at %s reads %q too; give each check its own file", other, glob)
	}
	for _, glob := range c.Reports {
		v.declared[sort][glob] = c.Pos
	}
}

func (v *validator) reuse(r *Reuse) {
	v.names("reuse.env", envName, r.Env...)
	for _, tool := range r.Tools {
		v.command("an entry of reuse.tools", []Word{Word(tool)})
	}
	v.distinct("reuse.tools", r.Tools)
	v.globs("reuse.inputs", r.Inputs)
	for _, probe := range r.Probes {
		v.command("an entry of reuse.probes", probe)
	}
}

func (v *validator) policy(p *Policy, pos Pos) {
	v.pos, v.subject = pos, "policy"
	choose := func(key string, value *string) {
		*value = cmp.Or(*value, PolicyAllow)
		v.require(*value == PolicyAllow || *value == PolicyBlock, "%s must be %s or %s, not %q", key, PolicyAllow, PolicyBlock, *value)
	}
	choose("passAfterFailure", &p.PassAfterFailure)
	choose("waivers", &p.Waivers)
}
