package gate

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/surety/surety/gate/internal/attempt"
	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/evidence"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/manifest"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/store"
)

// Verification is the judgement of the declared checks' receipts.
type Verification struct {
	Outcome string `json:"outcome"` // verified if every check is, else rejected if any is, else pending
	// Reasons says why it is pending although no check is.
	Reasons []string      `json:"reasons,omitempty"`
	Checks  []CheckStatus `json:"checks"`
}

// CheckStatus is the judgement of one check.
type CheckStatus struct {
	Index   int      `json:"index"`
	Label   string   `json:"label"`
	Status  string   `json:"status"` // verified, pending or rejected
	Reasons []string `json:"reasons"`
	// Worktree says that the check is bound to uncommitted changes, and so to no commit.
	Worktree bool `json:"worktree,omitzero"`
	// Attempt is the handle of the attempt that was judged, for a check that uses the history.
	Attempt string `json:"attempt,omitempty"`
	// Imported says that this attempt ran for another history.
	Imported bool `json:"imported,omitzero"`
}

// judged is a check's judgement, and what it was about.
type judged struct {
	decide.Judgement
	check  decide.Check
	latest *history.Attempt
}

// Verify judges receipts against the checks of a manifest or, given "", against the project's
// required checks on the input as it is now. It writes nothing.
func (p Project) Verify(ctx context.Context, manifestPath string) (Verification, error) {
	var all []judged
	var err error
	if manifestPath == "" {
		all, err = p.verifyDeclared(ctx)
	} else {
		all, err = p.verifyManifest(ctx, manifestPath)
	}
	if err != nil {
		return Verification{}, err
	}
	var v Verification
	var judgements []decide.Judgement
	for i, j := range all {
		status := CheckStatus{Index: i, Label: j.check.Label, Status: string(j.Status), Reasons: codes(j.Reasons), Worktree: j.check.Mode == receipt.Worktree}
		if j.latest != nil {
			status.Attempt, status.Imported = j.latest.Attempt, j.latest.Imported
		}
		v.Checks, judgements = append(v.Checks, status), append(judgements, j.Judgement)
	}
	v.Outcome = string(decide.Overall(judgements))
	if len(all) == 0 {
		v.Reasons = []string{string(reason.NoRequiredChecks)}
	}
	return v, nil
}

func byHistory(check decide.Check, known ready.Check) judged {
	j := judged{Judgement: ready.Verify(known), check: check}
	if known.Chain != nil {
		j.latest = known.Decisive()
	}
	return j
}

func (p Project) verifyDeclared(ctx context.Context) ([]judged, error) {
	d, err := p.declare(ctx)
	var all []judged
	for _, check := range d.checks {
		if err == nil && !check.Informational {
			known, _ := attempt.Gather(store.Open(d.evidence), check) // its Fault is the reason
			all = append(all, byHistory(check.Check, known))
		}
	}
	return all, err
}

func loadManifest(path string) (*manifest.Manifest, error) {
	m, fault := manifest.Load(path)
	if fault != nil {
		return nil, &InputError{Reason: string(fault.Code), CheckIndex: fault.Index, message: fault.Error()}
	}
	return m, nil
}

func (p Project) verifyManifest(ctx context.Context, path string) ([]judged, error) {
	m, err := loadManifest(path)
	if err != nil {
		return nil, err
	}
	var s store.Store
	if slices.ContainsFunc(m.Entries, func(e manifest.Entry) bool { return e.ResultFile == "" }) {
		dir, err := p.evidence(ctx, m.Entries[0].Cwd)
		if err != nil {
			return nil, err
		}
		s = store.Open(dir)
	}
	all := make([]judged, len(m.Entries))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, entry := range m.Entries {
		group.Go(func() error {
			switch {
			case ctx.Err() != nil:
			case entry.ResultFile == "":
				all[i] = verifyEntry(ctx, s, entry)
			default:
				all[i] = judged{Judgement: decide.Verify(entry.Check, evidence.Gather(m.Root, entry.ResultFile)), check: entry.Check}
			}
			return ctx.Err()
		})
	}
	return all, group.Wait()
}

// verifyEntry holds the latest attempt to all that the manifest says, its working directory included.
func verifyEntry(ctx context.Context, s store.Store, entry manifest.Entry) judged {
	check := declared.FromManifest(ctx, []manifest.Entry{entry}, false)[0]
	known, _ := attempt.Chain(s, check) // its Fault is the reason
	known.Declaration = entry.Declaration
	if known.Chain != nil {
		known.Imported = attempt.Imported(s, check, known)
		if latest := known.Chain.Latest(); latest != nil {
			known.Evidence = s.Judge(latest, check.Check)
		}
	}
	return byHistory(check.Check, known)
}
