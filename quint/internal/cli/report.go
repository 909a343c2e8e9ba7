package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/surety/surety/internal/plain"
)

// The stages that a report can name, and the ends of a simulation.
const (
	StageParsing      = "parsing"
	StageTypechecking = "typechecking"
	StageTesting      = "testing"
	StageRunning      = "running"

	StatusOK        = "ok"
	StatusViolation = "violation"
)

// Report is how Quint says that a call ended. Every failure exits 1, so only this tells them apart.
type Report struct {
	Stage   string    `json:"stage"`
	Status  string    `json:"status"`
	Message string    `json:"message"`
	Errors  []Problem `json:"errors"`
	Passed  []string  `json:"passed"`
	Failed  []string  `json:"failed"`
	Ignored []string  `json:"ignored"`
	// Clean is true if Quint exited 0 and reported no error.
	Clean bool `json:"-"`
}

// Problem is an error that Quint found in a model.
type Problem struct {
	Explanation string     `json:"explanation"`
	Locs        []Location `json:"locs"`
}

// Location is a place in a .qnt file.
type Location struct {
	Source string `json:"source"`
	// Start counts from zero.
	Start struct {
		Line int `json:"line"`
		Col  int `json:"col"`
	} `json:"start"`
}

// Read returns the report of a call that ran to its end, with paths relative to dir. A timeout, a
// signal, a crash or a report that does not parse is an error.
func (o Output) Read(dir string) (Report, error) {
	if !o.Exit.Is(0) && !o.Exit.Is(1) {
		return Report{}, fmt.Errorf("the call to Quint did not finish: %s%s", o.Exit, o.complaint())
	}
	var r Report
	if err := json.Unmarshal(o.Report, &r); err != nil || r.Stage == "" {
		return Report{}, fmt.Errorf("the call to Quint left no readable report: %s%s", o.Exit, o.complaint())
	}
	r.Clean = o.Exit.Is(0) && len(r.Errors) == 0 && r.Message == ""
	for _, problem := range r.Errors {
		for i, loc := range problem.Locs {
			if relative, err := filepath.Rel(dir, loc.Source); err == nil {
				problem.Locs[i].Source = relative
			}
		}
	}
	return r, nil
}

// complaint picks the line of stderr that names the error: Node prints a stack round it.
func (o Output) complaint() string {
	lines := strings.Split(strings.TrimSpace(string(o.Stderr)), "\n")
	line := lines[max(0, slices.IndexFunc(lines, func(l string) bool {
		return strings.Contains(strings.ToLower(l), "error:")
	}))]
	if line == "" {
		return ""
	}
	return ": " + plain.Line(line)
}

// Err says in one line what went wrong, for a report that is not the one hoped for.
func (r Report) Err() error {
	var lines []string
	seen := map[string]bool{}
	for _, problem := range r.Errors {
		if line := problem.String(); !seen[line] {
			lines, seen[line] = append(lines, line), true
		}
	}
	switch len(lines) {
	case 0:
		return fmt.Errorf("unexpected report from Quint: stage %q, status %q, message %q", r.Stage, r.Status, r.Message)
	case 1:
		return errors.New(lines[0])
	default:
		return fmt.Errorf("%s (and %d more)", lines[0], len(lines)-1)
	}
}

func (p Problem) String() string {
	// What follows a type error is the checker's way to it, in type variables of its own.
	text, _, _ := strings.Cut(p.Explanation, "\nTrying to unify ")
	// Quint quotes a no-break space, which comes with pasted text, as it is.
	text = strings.Join(strings.Fields(strings.ReplaceAll(text, "'\u00a0'", "a no-break space (U+00A0)")), " ")
	if len(p.Locs) > 0 {
		loc := p.Locs[0]
		text = fmt.Sprintf("%s:%d:%d: %s", loc.Source, loc.Start.Line+1, loc.Start.Col+1, text)
	}
	return plain.Line(text)
}
