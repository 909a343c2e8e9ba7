// Package proving runs a project's checks through the gate, and gathers the proofs of that run alone.
package proving

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/surety/surety/claims/specs/internal/aside"
	"github.com/surety/surety/claims/specs/internal/marker"
	"github.com/surety/surety/claims/specs/internal/prooffile"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/config"
)

// Gate says how attempts are recorded. Its fields are those of [gate.Project] and [gate.RunOptions].
type Gate struct {
	Evidence   string
	Supervisor []string
	Progress   func(gate.Started)
}

// Proof is an entry, and what a proof file has no place for.
type Proof struct {
	prooffile.Entry
	// Package is the import path of a Go test.
	Package string `json:"package,omitempty"`
	// Output is what a failed test printed, or why one was skipped.
	Output string `json:"output,omitempty"`
}

// Passed reports whether the test passed.
func (p Proof) Passed() bool { return p.Status == prooffile.Pass }

// Failure is a failed test that is no proof.
type Failure struct {
	Check string `json:"check"`
	// Test is empty if the check counts its failed tests and does not name them.
	Test string `json:"test"`
	// Package is the import path of a Go test, and Class that of a case in a JUnit report.
	Package string `json:"package,omitempty"`
	Class   string `json:"class,omitempty"`
	Output  string `json:"output,omitempty"`
}

// Name is that of the test, as far as it is known.
func (f Failure) Name() string { return cmp.Or(f.Test, "a test of "+f.Check) }

// Doubt is a reason not to believe that any proof of a run passed.
type Doubt struct {
	// Check is empty if the doubt is about the whole run.
	Check   string   `json:"check,omitempty"`
	Reasons []string `json:"reasons"`
	// Output is the start and the end of what the check printed.
	Output string `json:"output,omitempty"`
}

func (d Doubt) String() string {
	reasons := strings.Join(d.Reasons, "; ")
	if d.Check == "" {
		return reasons
	}
	return d.Check + ": " + reasons
}

// Run is what one run of the checks showed.
type Run struct {
	Attempts []gate.Attempt
	// Proofs passed or failed. Unrun were skipped or never ended, and have no status.
	Proofs, Unrun []Proof
	Unmarked      []Failure
	Doubts        []Doubt
	Warnings      []string
	// WroteFiles says that the tests write proof files themselves.
	WroteFiles bool
}

// Entries lists the entries of some proofs.
func Entries(proofs []Proof) []prooffile.Entry {
	entries := make([]prooffile.Entry, len(proofs))
	for i, p := range proofs {
		entries[i] = p.Entry
	}
	return entries
}

// Run runs the checks, and leaves the proof files as they were. The caller must hold [aside.Lock], or
// own the folder. files are the project's sorted slash paths, less outputs.
func (c Checks) Run(ctx context.Context, t *spec.Tree, files []string, g Gate) (run Run, err error) {
	defer func() { err = errors.Join(err, aside.Restore(t.Root)) }()
	if err := aside.Hide(t.Root); err != nil {
		return Run{}, err
	}
	h := harvester{tree: t, locator: marker.NewLocator(t.Root, files)}
	var faults []error
	_, err = gate.Project{Dir: c.config.Root, Evidence: g.Evidence}.Run(config.StandIn(ctx, c.config), gate.RunOptions{
		Labels: c.labels, Worktree: true, Independent: true, Supervisor: g.Supervisor,
		// Each check's files are taken before the next starts, which could write a pass over a failure.
		Progress: func(s gate.Started) {
			if g.Progress != nil {
				g.Progress(s)
			}
			if s.State != "running" {
				faults = append(faults, h.harvest(c.named(s.Label), s.Attempt))
			}
		},
	})
	if ended := len(h.Attempts); ended < len(c.labels) {
		h.Doubts = append(h.Doubts, Doubt{Reasons: []string{fmt.Sprintf("the run was interrupted after %d of %d checks", ended, len(c.labels))}})
	}
	return h.Run, errors.Join(append(faults, err)...)
}

// join adds the proofs of one source. A test that an earlier source has reported keeps its one
// entry, which fails if either did.
func (r *Run) join(proofs []Proof) {
	test := func(p Proof) Proof {
		p.Status, p.Output = "", ""
		return p
	}
	earlier := map[Proof]int{}
	for i, p := range r.Proofs {
		earlier[test(p)] = i
	}
	for _, p := range proofs {
		if i, known := earlier[test(p)]; !known {
			r.Proofs = append(r.Proofs, p)
		} else if !p.Passed() {
			r.Proofs[i] = p
		}
	}
}

// Failed lists the proofs that failed.
func (r Run) Failed() []Proof {
	return slices.DeleteFunc(slices.Clone(r.Proofs), Proof.Passed)
}
