package report

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/internal/textfile"
)

var baselineLimit = textfile.Limit{Name: "baseline", MiB: 256}

// ReadBaseline returns the ids of the mutants that are alive in a report's JSON form. People may
// cut that down to each mutant's id and status.
func ReadBaseline(path string) (map[string]bool, error) {
	text, err := textfile.Read(path, baselineLimit)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	var baseline struct {
		Mutants []struct {
			ID     string `json:"id"`
			Status Status `json:"status"`
		} `json:"mutants"`
	}
	const hint = "the baseline %s is not the output of surety mutate --json: "
	err = json.Unmarshal(text, &baseline)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		line := 1 + bytes.Count(text[:min(int(syntax.ByteOffset), len(text))], []byte("\n"))
		return nil, fmt.Errorf(hint+"line %d is not valid JSON: %w", path, line, syntax.Err)
	} else if err != nil {
		return nil, fmt.Errorf(hint+"%w", path, err)
	}
	if baseline.Mutants == nil {
		return nil, fmt.Errorf(hint+"it has no list of mutants", path)
	}
	known := map[string]bool{}
	for i, m := range baseline.Mutants {
		if m.ID == "" || !slices.Contains(Statuses(), m.Status) {
			return nil, fmt.Errorf(hint+"mutant %d needs an id, and a status of %v", path, i+1, Statuses())
		}
		known[m.ID] = m.Status.Alive()
	}
	return known, nil
}
