package proof

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/lean"
	"github.com/surety/surety/internal/proc"
)

//go:embed Audit.lean
var auditor []byte

// auditorFile is in a folder that is never copied, so it replaces nothing of the project's.
const auditorFile = ".lake/SuretyAudit.lean"

type subject struct {
	Name       string `json:"name"`
	Guards     string `json:"guards"`
	Defect     string `json:"defect"`
	Refutation string `json:"refutation"`
}

type declaration struct {
	// Kind is empty if there is no such constant.
	Kind string `json:"kind"`
	// Own says that it is the project's, and not core's.
	Own bool `json:"own"`
	// Axioms are all that a theorem rests on.
	Axioms []string `json:"axioms"`
}

// facts are what Audit.lean finds of one theorem. The zero value passes no rule.
type facts struct {
	Name       string      `json:"name"`
	Theorem    declaration `json:"theorem"`
	Guards     declaration `json:"guards"`
	Defect     declaration `json:"defect"`
	Refutation declaration `json:"refutation"`
	// Statement spells out the theorem's type and the Definitions of the project that it leads to.
	Statement       []string `json:"statement"`
	Definitions     []string `json:"definitions"`
	MentionsGuarded bool     `json:"mentionsGuarded"`
	SameType        bool     `json:"sameType"`
	Refutes         bool     `json:"refutes"`
}

type report struct {
	// Modules are all that were imported, less core's.
	Modules  []string `json:"modules"`
	Theorems []facts  `json:"theorems"`
}

// examine returns the facts of each theorem, in order.
func examine(ctx context.Context, w *lean.Workspace, modules []string, theorems []config.Theorem) (report, error) {
	request := struct {
		Modules  []string  `json:"modules"`
		Subjects []subject `json:"subjects"`
	}{Modules: modules}
	for _, t := range theorems {
		request.Subjects = append(request.Subjects, subject{t.Name, t.Guards, t.Defect, t.Refutation})
	}
	line, err := json.Marshal(request)
	if err == nil {
		err = w.Add(lean.Sources{auditorFile: auditor})
	}
	if err != nil {
		return report{}, err
	}
	var stdout, stderr bytes.Buffer
	spec := w.Command("lake", "env", "lean", "--run", auditorFile)
	spec.Stdin, spec.Stdout, spec.Stderr = bytes.NewReader(line), &stdout, &stderr
	exit, err := proc.Run(ctx, spec)
	if err != nil || !exit.Is(0) {
		return report{}, unfinished("reading the theorems", exit, stdout.String()+stderr.String(), err)
	}
	return parseReport(stdout.Bytes(), theorems)
}

func parseReport(output []byte, theorems []config.Theorem) (report, error) {
	var r report
	if err := json.Unmarshal(output, &r, json.RejectUnknownMembers(true)); err != nil {
		return report{}, fmt.Errorf("the facts about the theorems cannot be read: %w", err)
	}
	if !slices.EqualFunc(r.Theorems, theorems, func(f facts, t config.Theorem) bool { return f.Name == t.Name }) {
		return report{}, fmt.Errorf("the facts are not those of the %d theorems that were asked about", len(theorems))
	}
	return r, nil
}
