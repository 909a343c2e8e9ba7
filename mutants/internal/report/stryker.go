package report

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

var strykerStatuses = map[Status]string{
	Killed: "Killed", Survived: "Survived", Uncovered: "NoCoverage", TimedOut: "Timeout", Unviable: "CompileError", Equivalent: "Ignored",
}

type strykerReport struct {
	SchemaVersion string `json:"schemaVersion"`
	Thresholds    struct {
		High int `json:"high"`
		Low  int `json:"low"`
	} `json:"thresholds"`
	Files map[string]*strykerFile `json:"files"`
}

type strykerFile struct {
	Language string          `json:"language"`
	Source   string          `json:"source"`
	Mutants  []strykerMutant `json:"mutants"`
}

type strykerMutant struct {
	ID          string `json:"id"`
	MutatorName string `json:"mutatorName"`
	Replacement string `json:"replacement"`
	Location    struct {
		Start strykerPosition `json:"start"`
		End   strykerPosition `json:"end"`
	} `json:"location"`
	Status       string `json:"status"`
	StatusReason string `json:"statusReason,omitempty"`
}

type strykerPosition struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

// Stryker returns the report in the mutation-report format that Stryker's viewers read.
func (r *Report) Stryker() ([]byte, error) {
	out := strykerReport{SchemaVersion: "2", Files: map[string]*strykerFile{}}
	// The thresholds only colour a viewer's score. These are Stryker's defaults.
	out.Thresholds.High, out.Thresholds.Low = 80, 60
	for _, m := range r.Mutants {
		if out.Files[m.File] == nil {
			out.Files[m.File] = &strykerFile{Language: "go", Source: string(r.Sources[m.File])}
		}
		one := strykerMutant{ID: m.ID, MutatorName: m.Operator, Replacement: m.Replacement, Status: strykerStatuses[m.Status], StatusReason: m.Reason}
		one.Location.Start, one.Location.End = strykerPosition{m.Line, m.Column}, strykerPosition{m.EndLine, m.EndColumn}
		out.Files[m.File].Mutants = append(out.Files[m.File].Mutants, one)
	}
	return json.Marshal(out, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
}
