package quint

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/surety/surety/internal/cache"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/internal/judge"
	"github.com/surety/surety/quint/itf"
)

func (m *Model) result(kind result.Kind, name string, finding judge.Finding) result.Result {
	r := result.New(kind, name).With(finding.Outcome, finding.Reason)
	r.Seed, r.Tools = m.seed, m.Tools()
	if r.Outcome == result.Pass {
		// A defect passes by its counterexample.
		if finding.Departs > 0 {
			r.Detail, r.Trace = keep(finding.Trace)
			r.Fault = &result.Fault{Step: finding.Departs}
		}
		return r
	}
	r.Reproduce = m.reproduce(kind)
	r.Detail, r.Trace = keep(finding.Trace)
	return r
}

// keep describes a trace, if there is one, and saves it.
func keep(trace *itf.Trace) (detail, file string) {
	if trace == nil {
		return "", ""
	}
	detail = describe(trace)
	file, err := save(trace)
	if err != nil {
		detail += "\nThe trace could not be saved: " + plain.Line(err.Error())
	}
	return detail, file
}

func (m *Model) reproduce(kind result.Kind) string {
	args := []string{"surety", "check", "--model", m.config.Name, "--only", string(kind), "--seed", m.seed}
	if m.bounds != m.config.CI && m.bounds == m.config.Bounds(config.ProfileNightly) {
		args = append(args, "--profile", config.ProfileNightly)
	}
	return plain.Command(args...)
}

// save writes a counterexample into the cache, under a name that its content decides.
func save(trace *itf.Trace) (string, error) {
	content, err := encode(trace)
	if err != nil {
		return "", err
	}
	dir, err := cache.Dir("quint", "counterexamples")
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, digest.Of(string(content))[:16]+".itf.json")
	if err := renameio.WriteFile(path, content, 0o600); err != nil {
		return "", err
	}
	return path, nil
}

// describe lists a trace's steps, each with its picks and the variables that it changed.
func describe(trace *itf.Trace) string {
	var lines []string
	short := value.ShortNames(trace.Vars)
	for i, state := range trace.States {
		lines = append(lines, fmt.Sprintf("%d. %s", i, value.Call(state.Action, state.Picks)))
		for v, name := range trace.Vars {
			if i == 0 || !value.Equal(trace.States[i-1].Vars[name], state.Vars[name]) {
				lines = append(lines, fmt.Sprintf("     %s = %s", short[v], state.Vars[name]))
			}
		}
	}
	return plain.Text(strings.Join(lines, "\n"))
}
