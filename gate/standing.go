package gate

import (
	"slices"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/store"
)

// Standing is where one declared check stands.
type Standing struct {
	Label string `json:"label"`
	// Outcome is pass, fail, skipped, error, waived, running or pending; or changed, under another revision's policy.
	Outcome  string   `json:"outcome"`
	Required bool     `json:"required"`
	Blocks   bool     `json:"blocks"`
	Reasons  []string `json:"reasons"`
	// Differs names the keys in which a changed check departs from the policy's revision.
	Differs []string `json:"differs,omitempty"`
	// Message says why the input or the history could not be read, which import blocks the check,
	// or which tracked files a change hides from it.
	Message string `json:"message,omitempty"`
	Input   Input  `json:"input"`
	// RequiredTests are the tests that a pass must include.
	RequiredTests []string `json:"requiredTests"`
	// AfterFailure says that the check passed, and that another attempt on this input did not.
	AfterFailure bool `json:"afterFailure"`
	// Waiver is the one in force. Attempts and Waivers are all for this input, oldest first; imported
	// attempts come last.
	Waiver   *Waiver   `json:"waiver"`
	Attempts []Attempt `json:"attempts"`
	Waivers  []Waiver  `json:"waivers"`
}

func viewStanding(check declared.Check, judged ready.Standing) Standing {
	s := Standing{
		Label: check.Label, Outcome: string(judged.Outcome), Required: !check.Informational, Blocks: !check.Informational && !judged.Satisfied,
		Reasons: codes(judged.Reasons), Input: viewInput(check.Input), AfterFailure: judged.AfterFailure, RequiredTests: check.Produce.RequiredTests,
	}
	if judged.Waiver != nil {
		s.Waiver = new(viewWaiver(check.Subject(), *judged.Waiver))
	}
	return s
}

// list adds a check's history, or the fault that kept it from being read.
func (s *Standing) list(evidence string, known ready.Check, fault error) {
	if fault != nil {
		s.Message = inEvidence(evidence, fault).Error()
		return
	}
	chain := known.Chain
	if s.Blocks && s.Outcome != string(ready.Changed) {
		s.Message = beyondRunning(known)
	}
	for _, a := range chain.Everywhere() {
		s.Attempts = append(s.Attempts, viewAttempt(evidence, a))
	}
	for _, w := range chain.Waivers {
		s.Waivers = append(s.Waivers, viewWaiver(chain.Subject, w))
	}
}

// beyondRunning says what blocks a check however often it is run here, if anything does.
func beyondRunning(known ready.Check) string {
	if known.Chain.Partial() {
		return store.ErrPartial.Error()
	}
	for _, a := range known.Chain.Voices(known.Declaration) {
		switch {
		case !a.Imported || a.State == history.Unfinished:
		case a.State != history.Passed:
			return "no run here overrides the imported attempt " + a.Attempt + "; mend the cause and change the input, or waive the check"
		case known.Imported[a].Status != decide.Verified:
			return "the receipt or the logs of the imported attempt " + a.Attempt + " do not verify; restore them, or import into a new history"
		}
	}
	if slices.ContainsFunc(known.Chain.Everywhere(), func(a *history.Attempt) bool { return a.State == history.Unfinished }) {
		return "no run here overrides an imported attempt that has not ended"
	}
	return ""
}
