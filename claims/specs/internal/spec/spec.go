// Package spec reads the Markdown specs of a project.
package spec

import (
	"fmt"

	"github.com/surety/surety/internal/config"
)

// Spec is one feature or anchor.
type Spec struct {
	// Name is the file's stem, and Path its slash path from the project's root.
	Name, Path string
	// Global is only ever set on an anchor.
	Anchor, Global bool
	// Requires has no repeats. Scope holds git pathspecs, relative to the project's root.
	Requires, Scope []string
	// Source, SourcePath and Pinned are the headers Source, Path and Pinned.
	Source, SourcePath, Pinned string
	// Lines holds the line of each header, by its key.
	Lines    map[string]int
	Rules    []Rule
	Proofs   []Proof
	Warnings []Warning

	// ruleAt has the index of each rule, by its id.
	ruleAt map[string]int
}

// Rule is one line under "## Rules".
type Rule struct {
	// Text is without its tag, and has the lines that it wraps onto.
	ID, Text          string
	Line              int
	Deferred, Assumed bool
}

// Proof is one line under "## Proof": a plan, which proves nothing unless it is stamped.
type Proof struct {
	// Text is without its tier.
	ID, Text, Tier string
	Rules          []string
	Line           int
	Stamp          *Stamp
}

// Manual is the tier of a proof that a person carries out.
const Manual = "manual"

// Stamp is somebody's word that they carried out a proof at a commit.
type Stamp struct{ Email, Date, Commit string }

func (s Stamp) String() string {
	return fmt.Sprintf("@%s(%s, %s, %s)", Manual, s.Email, s.Date, s.Commit)
}

// Rule finds a rule by its id.
func (s *Spec) Rule(id string) (Rule, bool) {
	if i, ok := s.ruleAt[id]; ok {
		return s.Rules[i], true
	}
	return Rule{}, false
}

// Warning is something to mend that stops nothing. Line is 0 for the file as a whole.
type Warning struct {
	File    string `json:"file"`
	Line    int    `json:"line,omitzero"`
	Message string `json:"message"`
}

func (w Warning) String() string { return Fault(w.File, w.Line, "%s", w.Message).Error() }

// Warn makes a warning about a line of this spec.
func (s *Spec) Warn(line int, format string, args ...any) Warning {
	return Warning{File: s.Path, Line: line, Message: fmt.Sprintf(format, args...)}
}

// Fault is the error for invalid input, a *config.Error. Line is 0 for the file as a whole.
func Fault(file string, line int, format string, args ...any) error {
	return &config.Error{Pos: config.Pos{File: file, Line: line}, Message: fmt.Sprintf(format, args...)}
}
