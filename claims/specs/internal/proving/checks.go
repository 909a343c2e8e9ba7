package proving

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/surety/surety/claims/specs/internal/aside"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/digest"
)

const (
	labelPrefix = "specs."
	maxLabel    = 64
	// commandLabel and defaultLabel are those of the checks that no config declares.
	commandLabel, defaultLabel = "command", "go-test"
	// envWithin lists the projects whose proofs are being run by the processes above this one.
	envWithin = "SURETY_SPECS_WITHIN"
	maxWithin = 8
)

var (
	goTest  = []config.Word{"go", "test", "-count=1", "-json", "./..."}
	outputs = []string{spec.Folder + "/**/*.proofs-*.json", spec.Folder + "/**/*.proofs-*.json" + aside.Suffix, spec.Folder + "/**/*.receipt.json"}

	// errRecursive means that a check which runs the proofs has asked for the proofs to be run.
	errRecursive = errors.New("this is called from a check that is itself running the proofs; " +
		"name only the checks that hold proofs in surety.yaml, as in `specs: {checks: [unit]}`")
)

// Command stands in for the declared checks, unless it has no arguments.
type Command struct {
	Argv []string
	// JUnit holds globs of the reports that it writes, from the project's root.
	JUnit []string
}

// Checks are those that run a project's proofs.
type Checks struct {
	// config also has the checks that do not run, since their outputs are no part of the input.
	config *config.Config
	labels []string
}

// Choose takes the command, else the declared checks, else go test. The project at c.Root may be a
// copy of the one at origin.
func Choose(c *config.Config, origin string, command Command) (Checks, error) {
	within := strings.Fields(os.Getenv(envWithin))
	if slices.Contains(within, digest.Of(origin)) || len(within) >= 2*maxWithin {
		return Checks{}, errRecursive
	}
	within = append(within, digest.Of(origin), digest.Of(c.Root))

	all, labels := slices.Clone(c.Checks), declaredLabels(c)
	if len(command.Argv) > 0 || len(labels) == 0 {
		own, err := command.check()
		if err != nil {
			return Checks{}, err
		}
		for _, other := range all {
			if !other.Informational {
				own.Outputs = slices.Concat(own.Outputs, other.Outputs, other.Reports)
			}
		}
		all, labels = []config.Check{own}, []string{own.Label}
	}
	chosen := Checks{config: &config.Config{Root: c.Root}}
	for _, check := range all {
		label := labelOf(check.Label)
		if slices.Contains(labels, check.Label) {
			if i := slices.IndexFunc(c.Checks, func(other config.Check) bool { return other.Label == label }); i >= 0 {
				return Checks{}, &config.Error{Pos: c.Checks[i].Pos, Message: fmt.Sprintf("the label %q is needed for the proofs that %q runs; choose another", label, check.Label)}
			}
			chosen.labels = append(chosen.labels, label)
		}
		env := map[string]config.Word{}
		maps.Copy(env, check.Env)
		env[envWithin] = config.Word(strings.Join(within, " "))
		check.Label, check.Env, check.Outputs = label, env, slices.Concat(check.Outputs, outputs)
		chosen.config.Checks = append(chosen.config.Checks, check)
	}
	return chosen, nil
}

// declaredLabels leaves out, unless they are named, the checks that do not decide the verdict and
// those that plainly judge the proofs themselves.
func declaredLabels(c *config.Config) []string {
	if len(c.Specs.Checks) > 0 {
		return c.Specs.Checks
	}
	var required, informational []string
	for _, check := range c.Checks {
		switch at := slices.Index(check.Run, "specs"); {
		case at > 0 && at+1 < len(check.Run) && slices.Contains([]config.Word{"status", "verify", "audit"}, check.Run[at+1]):
		case check.Informational:
			informational = append(informational, check.Label)
		default:
			required = append(required, check.Label)
		}
	}
	if len(required) == 0 {
		return informational
	}
	return required
}

func (c Command) check() (config.Check, error) {
	check := config.Check{Label: commandLabel, Reports: c.JUnit}
	for _, word := range c.Argv {
		check.Run = append(check.Run, config.Word(word))
	}
	if len(c.Argv) == 0 {
		check.Label, check.Run = defaultLabel, slices.Clone(goTest)
	}
	if len(c.JUnit) > 0 {
		check.Producer = config.ProducerJUnit
	} else if filepath.Base(string(check.Run[0])) == "go" && slices.Contains(check.Run, "test") && slices.Contains(check.Run, "-json") {
		check.Producer = config.ProducerGoTest
	}
	check, err := check.Completed()
	if err != nil {
		return check, &config.Error{Pos: config.Pos{File: "the command line"}, Message: err.Error()}
	}
	return check, nil
}

// labelOf keeps these attempts apart from the project's own. A label that would be too long ends in its hash.
func labelOf(declared string) string {
	label := labelPrefix + declared
	if len(label) > maxLabel {
		label = label[:maxLabel-8] + digest.Of(declared)[:8]
	}
	return label
}

func (c Checks) named(label string) config.Check {
	return c.config.Checks[slices.IndexFunc(c.config.Checks, func(check config.Check) bool { return check.Label == label })]
}

// Writes reports whether a slash path from the project's root is an output of some check.
func (c Checks) Writes(file string) bool {
	return slices.ContainsFunc(c.config.Checks, func(check config.Check) bool {
		return slices.ContainsFunc(slices.Concat(check.Outputs, check.Reports), func(glob string) bool { return doublestar.MatchUnvalidated(glob, file) })
	})
}
