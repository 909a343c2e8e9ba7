package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/surety/surety/gate/internal/bundle"
	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/durable"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/input"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
)

// Transfer is what an export or an import carried.
type Transfer struct {
	// Attempts counts those that were exported, or those that an import added or brought up to date.
	Attempts int      `json:"attempts"`
	Warnings []string `json:"warnings"`
	Evidence string   `json:"evidence"`
}

// Export writes the whole history, with its receipts and logs, as one file outside the input. It
// replaces that file at one stroke, and writes nothing if the history is damaged.
func (p Project) Export(ctx context.Context, file string) (Transfer, error) {
	d, err := p.surroundings(ctx)
	if err != nil {
		return Transfer{}, err
	}
	path := fspath.Real("", file)
	if root := d.inputHolding(path); root != "" {
		return Transfer{}, &InputError{Reason: string(reason.OutDirInsideInput), message: fmt.Sprintf("%s is inside the input %s; name a file outside it", file, root)}
	}
	if old, err := os.Stat(path); file == "" || fspath.Within(d.evidence, path) || (err == nil && !old.Mode().IsRegular()) {
		return Transfer{}, usage("%q is inside the evidence folder, or is not a regular file", file)
	}
	cargo, attempts, err := store.Open(d.evidence).Export(ctx)
	if err != nil {
		return Transfer{}, inEvidence(d.evidence, err)
	}
	if err := durable.Stream(path, func(w io.Writer) error { return bundle.Write(ctx, w, cargo) }); err != nil {
		return Transfer{}, fmt.Errorf("cannot write %s: %w", file, err)
	}
	t := d.transfer(attempts)
	if len(attempts) == 0 {
		t.Warnings = append(t.Warnings, "there are no attempts in "+d.evidence)
	}
	return t, nil
}

// Import adds the attempts in exported files to the history. Unless every file is whole, it is an
// [*InputError] and nothing is written. After any other error, import the same files again.
func (p Project) Import(ctx context.Context, files ...string) (Transfer, error) {
	d, err := p.surroundings(ctx)
	if err = cmp.Or(err, d.requireOutside()); err != nil {
		return Transfer{}, err
	}
	invalid := func(err error) error {
		return &InputError{Reason: string(reason.InvalidBundle), message: err.Error() + "; nothing was imported"}
	}
	cargoes := make([]store.Cargo, len(files))
	for i, file := range files {
		var opened io.Closer
		if cargoes[i], opened, err = bundle.Open(file); err != nil {
			return Transfer{}, invalid(err)
		}
		defer opened.Close()
	}
	attempts, err := store.Open(d.evidence).Import(ctx, cargoes...)
	switch {
	case errors.Is(err, store.ErrBadCargo):
		return Transfer{}, invalid(err)
	case errors.Is(err, store.ErrDamaged):
		return Transfer{}, inEvidence(d.evidence, err)
	case err != nil:
		return Transfer{}, fmt.Errorf("%w; import the same files again", err)
	}
	t := d.transfer(attempts)
	t.Warnings = append(t.Warnings, d.unmatched(attempts)...)
	for _, file := range files {
		if root := d.inputHolding(fspath.Real("", file)); root != "" {
			t.Warnings = append(t.Warnings, fmt.Sprintf("%s is inside the input %s, and may make it another than the one that was checked", file, root))
		}
	}
	return t, nil
}

// unmatched warns of each check for which attempts came, and none on its input as it is now.
func (d declaration) unmatched(attempts []*history.Attempt) (warnings []string) {
	for _, check := range d.checks {
		var other *history.Attempt
		matched := false
		for _, a := range attempts {
			if a.Subject.Label == check.Label {
				other, matched = a, matched || a.Subject == check.Subject()
			}
		}
		if other != nil && !matched && check.Fault == nil {
			theirs := other.Subject.Input
			warnings = append(warnings, fmt.Sprintf("no new attempt of %s is on this input, %s %s; one is on %s %s. Check out the same commit in each job, and keep it clean",
				check.Label, check.Input.Mode, check.Input.ID, theirs.Mode, theirs.ID))
		}
	}
	return warnings
}

// surroundings is the project's declaration. Without a surety.yaml, any checkout stands in for the input.
func (p Project) surroundings(ctx context.Context) (d declaration, err error) {
	dir := fspath.Real("", cmp.Or(p.Dir, "."))
	if _, absent := config.Find(dir); !errors.Is(absent, config.ErrNotFound) {
		return p.declare(ctx)
	}
	if checkout, fault := input.Locate(ctx, dir, receipt.Committed); fault == nil {
		d.checks = []declared.Check{{InputRoot: checkout.Root}}
	}
	d.evidence, err = p.evidence(ctx, dir)
	return d, err
}

// inputHolding returns the top of an input that holds a path, or "".
func (d declaration) inputHolding(path string) string {
	if i := slices.IndexFunc(d.checks, func(c declared.Check) bool { return fspath.Within(c.InputRoot, path) }); i >= 0 {
		return d.checks[i].InputRoot
	}
	return ""
}

func (d declaration) transfer(attempts []*history.Attempt) Transfer {
	t := Transfer{Attempts: len(attempts), Evidence: d.evidence}
	for _, a := range attempts {
		if a.State == history.Running || a.State == history.Unfinished {
			t.Warnings = append(t.Warnings, fmt.Sprintf(
				"%s %s has not ended: where it is imported, it blocks until a later export is", a.Subject.Label, a.Attempt))
		}
	}
	return t
}
