package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/input"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/fspath"
)

// Project is the checks of a surety.yaml, and their history. Its zero value is the project that
// holds the working directory. Wrong usage and invalid config are an [*InputError].
type Project struct {
	// Dir is any folder in the project.
	Dir string
	// Evidence is the folder of the history. By default it is $SURETY_EVIDENCE, else one for this
	// checkout in the user's state directory.
	Evidence string
}

func usage(format string, args ...any) error {
	return &InputError{Reason: string(reason.InvalidArguments), message: fmt.Sprintf(format, args...)}
}

func (p Project) config(ctx context.Context) (*config.Config, error) {
	if given := config.StandingIn(ctx); given != nil {
		return given, nil
	}
	root, err := config.Find(cmp.Or(p.Dir, "."))
	if err != nil {
		return nil, usage("%v", err)
	}
	c, err := config.Load(root)
	if err != nil {
		return nil, usage("%v", err)
	}
	return c, nil
}

// evidence returns the history's folder, for the project that holds dir.
func (p Project) evidence(ctx context.Context, dir string) (string, error) {
	if named := cmp.Or(p.Evidence, os.Getenv("SURETY_EVIDENCE")); named != "" {
		return fspath.Real("", named), nil
	}
	root, err := config.Find(cmp.Or(dir, "."))
	if err != nil {
		checkout, _ := input.Locate(ctx, fspath.Real("", cmp.Or(dir, ".")), receipt.Committed)
		root = checkout.Root
	}
	state := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(state) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", usage("there is no state directory (%v): set SURETY_EVIDENCE, or pass --evidence DIR", err)
		}
		state = filepath.Join(home, ".local", "state")
	}
	return fspath.Real("", filepath.Join(state, "surety", filepath.Base(root)+"-"+digest.Of(root)[:12])), nil
}

// declaration is a project's checks on the input as it is now.
type declaration struct {
	checks   []declared.Check
	policy   config.Policy
	evidence string
}

func (p Project) declare(ctx context.Context) (declaration, error) {
	c, err := p.config(ctx)
	if err != nil {
		return declaration{}, err
	}
	d := declaration{checks: declared.FromConfig(ctx, c), policy: c.Policy}
	d.evidence, err = p.evidence(ctx, c.Root)
	return d, errors.Join(err, context.Cause(ctx))
}

// requireOutside is for commands that write: evidence inside an input would change it.
func (d declaration) requireOutside() error {
	for _, check := range d.checks {
		if check.Fault == nil && fspath.Within(check.InputRoot, d.evidence) {
			return &InputError{Reason: string(reason.OutDirInsideInput), message: fmt.Sprintf(
				"the evidence folder %s is inside the input %s; name another with --evidence DIR or SURETY_EVIDENCE", d.evidence, check.InputRoot)}
		}
	}
	return nil
}

func requireLabels(wanted, known []string) error {
	for _, label := range wanted {
		if !slices.Contains(known, label) {
			return usage("no check is labelled %q%s", label, config.Suggest(label, known))
		}
	}
	return nil
}

func (d declaration) labels() []string {
	labels := make([]string, len(d.checks))
	for i, check := range d.checks {
		labels[i] = check.Label
	}
	return labels
}
