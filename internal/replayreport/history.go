package replayreport

import (
	"fmt"

	"github.com/surety/surety/internal/gotest"
)

// KeyHistory is the attribute that is set for each concurrent history that a model allows.
const KeyHistory = "surety.history"

// History says what was found to be linearizable, and by which model.
type History struct {
	Model  string `json:"model"`
	Digest string `json:"digest"`
	Main   string `json:"main"`
	Step   string `json:"step"`
	// Calls counts those that returned, and Overlapping those of them that began during another.
	Calls       int `json:"calls"`
	Overlapping int `json:"overlapping"`
	Pending     int `json:"pending"`
}

// ParseHistory reads the value of KeyHistory. It refuses a history of no calls.
func ParseHistory(s string) (History, error) {
	h, err := parse[History](s)
	if err != nil {
		return History{}, fmt.Errorf("history report: %w", err)
	}
	if min(h.Overlapping, h.Pending) < 0 || h.Overlapping >= h.Calls {
		return History{}, fmt.Errorf("history report: impossible counts: %d calls, %d overlapping, %d pending", h.Calls, h.Overlapping, h.Pending)
	}
	return h, nil
}

// Undecided reports whether a test reported failures, and each was a history that could not be judged.
func Undecided(attrs []gotest.Attr) (undecided bool) {
	for _, attr := range attrs {
		if attr.Key != KeyFailure {
			continue
		}
		if f, err := ParseFailure(attr.Value); err != nil || f.Kind != Inconclusive {
			return false
		}
		undecided = true
	}
	return undecided
}
