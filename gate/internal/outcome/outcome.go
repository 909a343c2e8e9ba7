// Package outcome defines what a producer makes of an attempt. It is stored in the history.
package outcome

import "github.com/surety/surety/gate/internal/reason"

// Outcome is a check's own conclusion, normalised. The zero value is not a pass.
type Outcome string

// The outcomes.
const (
	Pass    Outcome = "pass"
	Fail    Outcome = "fail"
	Skipped Outcome = "skipped"
	Error   Outcome = "error"
)

// MaxListed bounds each list of a Result. Tests has the true numbers.
const MaxListed = 200

// Result is a normalised outcome with all that led to it. Its strings are valid UTF-8, and short.
type Result struct {
	Outcome Outcome `json:"outcome"`
	// Reasons is empty exactly for a pass. Diagnostics say, for people, what lies behind them.
	Reasons     []reason.Code `json:"reasons"`
	Diagnostics []string      `json:"diagnostics"`
	// Warnings are oddities that the parser met, and that change nothing.
	Warnings []string `json:"warnings"`
	ExitCode *int     `json:"exitCode"`
	TimedOut bool     `json:"timedOut"`
	// Tests is nil if tests were not counted.
	Tests   *Counts  `json:"tests"`
	Failed  []string `json:"failed"`
	Skipped []Skip   `json:"skipped"`
	Reports []Report `json:"reports"`
	// GoBuild is what a go-test check was built with and from, beyond its input.
	GoBuild []Field `json:"goBuild,omitempty"`
}

// Field is one named part of a build. It has its Value where that cannot be a secret, and otherwise
// a Hash that is keyed by the history, so that it compares only with others of that history.
type Field struct {
	Name  string `json:"name"`
	Value string `json:"value,omitempty"`
	Hash  string `json:"hash,omitempty"`
}

// Counts is how many tests ended in each way.
type Counts struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Skipped int `json:"skipped"`
}

// Skip is a test that did not run.
type Skip struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// Report is a file that a producer read, by its slash path below the config's root.
type Report struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}
