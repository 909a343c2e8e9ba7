package attempt

import (
	"context"
	"slices"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/reuse"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/plain"
)

// Reuse appends a reuse of the check's earlier result and returns its handle, or says why the check
// must run. It calls observe before and after it reads that result. An interrupted look is an error,
// so that it starts no run.
func Reuse(ctx context.Context, s store.Store, check declared.Check, independent bool, observe func() reuse.Context) (string, *reuse.Refusal, error) {
	key, err := s.Key()
	if err != nil {
		return "", nil, err
	}
	chain, err := s.Read(check.Subject())
	if err != nil {
		return "", nil, err
	}
	request := check.ReuseRequest(independent)
	source, refusal := reuse.Candidate(key, chain, request)
	if refusal != nil {
		return "", refusal, nil
	}
	before := observe()
	if refusal := reuse.Match(key, source, before); refusal != nil {
		return "", refusal, context.Cause(ctx)
	}
	if Evidence(s, check, source).Status != decide.Verified {
		return "", &reuse.Refusal{Code: reason.ReuseEvidenceFault}, nil
	}
	if refusal := reuse.Stable(before, observe()); refusal != nil {
		return "", refusal, context.Cause(ctx)
	}
	handle, err := s.Reuse(ctx, source, func(chain *history.Chain) bool {
		var still *history.Attempt
		if still, refusal = reuse.Candidate(key, chain, request); refusal == nil && still.Attempt != source.Attempt {
			refusal = &reuse.Refusal{Code: reason.ReuseUnstable, Fields: []string{"history"}}
		}
		return refusal == nil
	})
	return handle, refusal, err
}

var refusalTexts = map[reason.Code]string{
	reason.ReuseNotDeclared:   "the check declares no `reuse`",
	reason.ReuseIndependent:   "independent and empirical runs are never reused",
	reason.ReuseNoAttempt:     "no earlier attempt has this",
	reason.ReuseNotPassed:     "an attempt is running, or the last to start or to end did not pass, here or in an import",
	reason.ReuseIncomplete:    "the earlier run's context was not recorded whole",
	reason.ReuseUnauthentic:   "the earlier record was not written with this store's key",
	reason.ReuseEvidenceFault: "the earlier receipt or its logs are damaged",
	reason.ReuseUnknown:       "cannot read",
	reason.ReuseDiffers:       "differs from the earlier run:",
	reason.ReuseUnstable:      "changed meanwhile:",
}

// Explain words a refusal for people. The contexts may say why a field is unknown.
func Explain(refusal *reuse.Refusal, contexts ...reuse.Context) string {
	text := refusalTexts[refusal.Code]
	fields := slices.Clone(refusal.Fields)
	for i, field := range refusal.Fields {
		for _, context := range contexts {
			if cause, unknown := context.Unknown[field]; unknown {
				fields[i] = field + " (" + cause + ")"
			}
		}
	}
	if len(fields) > 0 {
		text += " " + plain.List(fields)
	}
	return text
}
