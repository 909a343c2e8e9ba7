package judge

import (
	"regexp"
	"slices"

	"github.com/surety/surety/claims/handoff/internal/form"
)

// demanded matches the [form.Key] of a follow-up or a next step that must come before the work is done.
var demanded = regexp.MustCompile(`^(required|yes|manual_review_required|rerun_after_fix)(_|$)`)

func (j *judge) favourable() bool {
	return slices.ContainsFunc(j.receipt.Of(form.Verdict), func(item form.Item) bool { return item.Value == form.Favourable })
}

func (j *judge) verdict(item form.Item) ruling {
	switch item.Value {
	case form.Favourable:
		return taken("")
	case form.Changes:
		return taken("the receipt itself says that the work is not done").with(Finding)
	}
	return taken("the receipt itself leaves the work open").with(Incomplete)
}

func (j *judge) finding(item form.Item) ruling {
	r := j.citations(item)
	if form.Blocks(item.Value) && r.effect != Finding {
		r.effect, r.detail = Finding, "a "+item.Value+" finding blocks"
	}
	return r
}

func (j *judge) followUp(item form.Item) ruling {
	if demanded.MatchString(form.Key(item.Value)) {
		return taken("it must come before the work is done").with(Incomplete)
	}
	return taken("")
}
