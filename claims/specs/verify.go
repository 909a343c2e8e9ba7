package specs

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/surety/surety/claims/specs/internal/aside"
	"github.com/surety/surety/claims/specs/internal/commit"
	"github.com/surety/surety/claims/specs/internal/coverage"
	"github.com/surety/surety/claims/specs/internal/prooffile"
	"github.com/surety/surety/claims/specs/internal/proving"
	"github.com/surety/surety/claims/specs/internal/receipt"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/claims/specs/internal/stamp"
	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/sets"
)

// VerifyOptions say how to verify.
type VerifyOptions struct {
	RunOptions
	// Evidence is as in [gate.Project].
	Evidence string
	// Commit commits the receipts and the proof files that were written, if there is a receipt among them.
	Commit bool
}

// VerifyReport is what one run proved.
type VerifyReport struct {
	// Outcome is a fail if any test failed, and a pass if there are features and each got a receipt.
	Outcome result.Outcome `json:"outcome"`
	Root    string         `json:"root"`
	// Verified counts the features that got a receipt, and VHash combines their vhashes.
	Verified int    `json:"verified"`
	Total    int    `json:"total"`
	VHash    string `json:"vhash,omitzero"`
	// Features count only the proofs of this run. Those that got a receipt are VERIFIED.
	Features []FeatureStatus `json:"features"`
	RunReport
	Remaining []Work         `json:"remaining"`
	Attempts  []gate.Attempt `json:"attempts"`
	Quality   *Quality       `json:"quality,omitzero"`
	// Commit is the commit that was made, if one was.
	Commit string `json:"commit,omitzero"`
}

// Verify runs the proofs, stores them, and issues a receipt for each feature that this run proved in
// full. A run that is in doubt changes no file. An error that comes with features came after their
// receipts were written.
func Verify(ctx context.Context, dir string, o VerifyOptions) (VerifyReport, error) {
	report := VerifyReport{Root: spec.FindRoot(dir)}
	checks, err := o.checksFor(report.Root, report.Root)
	if err != nil {
		return report, err
	}
	if t, err := spec.Load(report.Root); err != nil || len(t.Specs) == 0 {
		return report, err
	}
	unlock, err := aside.Lock(report.Root)
	if err != nil {
		return report, err
	}
	defer unlock()
	t, err := loadValid(ctx, report.Root)
	if err != nil {
		return report, err
	}
	p, err := o.runProofs(ctx, t, checks, o.Evidence)
	if err != nil {
		return report, err
	}
	report.RunReport, report.Attempts = p.report(), p.run.Attempts
	var s stored
	if p.believed() {
		if s, err = p.store(ctx, o.Commit); err != nil {
			return report, err
		}
	}
	report.Warnings = append(report.Warnings, s.warnings...)
	report.conclude(p, s, o)
	if o.Commit && report.Verified > 0 {
		subject := fmt.Sprintf("verify: [Complete:all] features=%d/%d vhash=%s", report.Verified, report.Total, report.VHash)
		if report.Commit, err = p.commit(ctx, subject, s.written); err != nil && !errors.Is(err, commit.ErrNothing) {
			return report, fmt.Errorf("the receipts are written, but not committed: %w", err)
		}
	}
	measure := func() { report.Quality, err = p.measure(ctx, o.RunOptions, false) }
	if o.NoQuality || !p.run.WroteFiles {
		measure()
		return report, err
	}
	// Against a mutant, such a test would store a failure.
	unshielded := aside.Shield(t.Root, measure)
	return report, errors.Join(err, unshielded)
}

// loadValid finds a bad spec, proof file or receipt before anything runs.
func loadValid(ctx context.Context, root string) (*spec.Tree, error) {
	p, err := openProject(ctx, root)
	if err != nil {
		return nil, err
	}
	_, _, err = prooffile.Read(p.tree)
	for _, s := range p.tree.Specs {
		_, fault := receipt.Read(p.tree, s)
		err = errors.Join(err, fault)
	}
	return p.tree, err
}

func (r *VerifyReport) conclude(p *proved, s stored, o VerifyOptions) {
	var vhashes []string
	for _, f := range p.features {
		status := featureStatus(f)
		if s.receipted[f.Spec.Name] {
			status.Status, status.Receipt, vhashes = string(coverage.Verified), &ReceiptStatus{Holds: true}, append(vhashes, f.VHash)
		}
		r.Features = append(r.Features, status)
	}
	r.Remaining = p.remaining(s, o.VerifyCommand())
	if r.Verified, r.Total = len(vhashes), len(p.features); r.Verified > 0 {
		r.VHash = coverage.Combined(vhashes)
	}
	if len(r.Failing)+len(r.Unmarked) > 0 {
		r.Outcome = result.Fail
	} else if r.Verified > 0 && r.Verified == r.Total {
		r.Outcome = result.Pass
	}
}

// stored is what became of a run's proofs in the project's files.
type stored struct {
	written   []string
	receipted map[string]bool
	// earlier holds, by feature, the proof files whose entries from another run keep it from a receipt.
	earlier  map[string][]string
	warnings []Warning
}

// store merges the run into the proof files, and reads them back as [Status] will.
func (p *proved) store(ctx context.Context, forCommit bool) (s stored, err error) {
	head, uncommitted, err := p.uncommitted(ctx, forCommit)
	if err != nil {
		return s, err
	}
	if s.written, err = prooffile.Write(p.tree, proving.Entries(p.run.Proofs)); err != nil {
		return s, err
	}
	t := *p.tree
	t.ProofFiles = sets.Sorted(t.ProofFiles, s.written)
	files, warnings, err := prooffile.Read(&t)
	if err != nil {
		return s, err
	}
	s.warnings, s.receipted, s.earlier = slices.Concat(uncommitted, warnings), map[string]bool{}, map[string][]string{}
	now := time.Now()
	for i, merged := range coverage.Compute(&t, prooffile.Pool(files), stamp.Rules(p.stamps)) {
		switch fresh := p.features[i]; {
		case !fresh.Status.Proved():
		case !maps.Equal(tally(fresh.Entries), tally(merged.Entries)):
			s.earlier[fresh.Spec.Name] = holdingOthers(files, merged.Entries, tally(fresh.Entries))
		default:
			if err := receipt.Write(&t, fresh.Spec, receipt.New(merged, p.parts[fresh.Spec.Name], head, now)); err != nil {
				return s, err
			}
			s.receipted[fresh.Spec.Name], s.written = true, append(s.written, fresh.Spec.ReceiptPath())
		}
	}
	return s, nil
}

func tally(entries []prooffile.Entry) map[prooffile.Entry]int {
	counts := map[prooffile.Entry]int{}
	for _, e := range entries {
		counts[e]++
	}
	return counts
}

// holdingOthers lists the files that hold an entry of which there are more than the fresh ones.
func holdingOthers(files []prooffile.File, entries []prooffile.Entry, fresh map[prooffile.Entry]int) (paths []string) {
	all := tally(entries)
	for _, file := range files {
		if slices.ContainsFunc(file.Entries, func(e prooffile.Entry) bool { return all[e] > fresh[e] }) {
			paths = append(paths, file.Path)
		}
	}
	return paths
}
