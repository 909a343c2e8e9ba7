package gate

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/evidence"
	"github.com/surety/surety/gate/internal/manifest"
)

// Verification is the judgement of a manifest's checks.
type Verification struct {
	Outcome string        `json:"outcome"` // verified if every check is, else rejected if any is, else pending
	Checks  []CheckStatus `json:"checks"`
}

// CheckStatus is the judgement of one check.
type CheckStatus struct {
	Index   int      `json:"index"`
	Label   string   `json:"label"`
	Status  string   `json:"status"` // verified, pending or rejected
	Reasons []string `json:"reasons"`
}

// Verify judges receipts against the checks that a manifest declares. It writes nothing. An
// invalid manifest is an [*InputError].
func Verify(ctx context.Context, manifestPath string) (Verification, error) {
	m, fault := manifest.Load(manifestPath)
	if fault != nil {
		return Verification{}, &InputError{Reason: string(fault.Code), CheckIndex: fault.Index, message: fault.Error()}
	}
	judgements := make([]decide.Judgement, len(m.Entries))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, entry := range m.Entries {
		group.Go(func() error {
			if ctx.Err() == nil {
				judgements[i] = decide.Verify(entry.Check, evidence.Gather(m.Root, entry.ResultFile))
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return Verification{}, err
	}
	v := Verification{Outcome: string(decide.Overall(judgements))}
	for i, j := range judgements {
		v.Checks = append(v.Checks, CheckStatus{Index: i, Label: m.Entries[i].Label, Status: string(j.Status), Reasons: codes(j.Reasons)})
	}
	return v, nil
}
