package quint

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint/internal/apalache"
	"github.com/surety/surety/quint/internal/cli"
	"github.com/surety/surety/quint/internal/judge"
)

const stageCompiling = "compiling"

// ApalacheSubjects names what [Model.Apalache] can check: the configured invariants, the model's
// own, and the defects' steps.
func (m *Model) ApalacheSubjects() []string {
	names := m.invariants()
	for _, d := range m.config.Defects {
		names = append(names, d.Step)
	}
	return names
}

// Apalache has the pinned Apalache check an invariant, or the defect with that step, on every path
// within the length. It is inconclusive if Apalache is not installed.
func (m *Model) Apalache(ctx context.Context, subject string, bounds config.Apalache) result.Result {
	q := apalache.Question{Program: m.program, Step: m.config.Step, Invariant: subject, Length: bounds.Length}
	defect := slices.IndexFunc(m.config.Defects, func(d config.Defect) bool { return d.Step == subject })
	if defect >= 0 {
		q.Step, q.Invariant = subject, m.config.Defects[defect].Breaks
	}
	var finding judge.Finding
	answer, err := m.askApalache(ctx, q, bounds)
	switch {
	case err != nil:
		finding = judge.Unknown(err)
	case defect >= 0:
		finding = q.Defect(answer, m.config.Step)
	default:
		finding = q.Sound(answer)
	}

	r := m.result(result.KindApalache, m.config.Name+"/"+subject, finding)
	r.Bounds = map[string]int{"length": bounds.Length}
	r.Tools["apalache"], r.Tools["jdk"] = pins.ApalacheVersion, pins.JDKVersion
	if r.Outcome != result.Pass {
		r.Detail = cmp.Or(r.Detail, plain.Text(answer.Tail))
		r.Reproduce = plain.Command("surety", "check", "--model", m.config.Name, "--only", string(r.Kind), "--profile", config.ProfileNightly)
	}
	return r
}

func (m *Model) askApalache(ctx context.Context, q apalache.Question, bounds config.Apalache) (apalache.Answer, error) {
	if err := cmp.Or(m.scope.Action(q.Step), m.scope.Predicate(q.Invariant)); err != nil {
		return apalache.Answer{}, err
	}
	java, jar, err := pins.Apalache.Paths()
	if err != nil {
		return apalache.Answer{}, err
	}
	compiled, err := m.compile(ctx, q.Step, q.Invariant)
	if err != nil {
		return apalache.Answer{}, err
	}
	return apalache.Run(ctx, apalache.Call{Java: java, Jar: jar, Compiled: compiled, Length: q.Length, Timeout: bounds.Timeout})
}

// compile returns the model as one module, in which q::step and q::inv are these two.
func (m *Model) compile(ctx context.Context, step, invariant string) ([]byte, error) {
	flags := []string{"--target=json", "--main=" + m.main, "--init=" + m.config.Init, "--step=" + step, "--invariant=" + invariant}
	return m.cached(ctx, "compiled", flags, func() ([]byte, error) {
		return m.inSandbox(func(box sandbox) ([]byte, error) {
			out, err := cli.Run(ctx, cli.Call{Args: append([]string{"compile", box.input}, flags...), Dir: box.root})
			if err != nil {
				return nil, err
			}
			// Only stdout is flattened. The report has the modules as they were written.
			switch report, err := out.Read(box.root); {
			case err != nil:
				return nil, err
			case !report.Clean || report.Stage != stageCompiling:
				return nil, report.Err()
			case !jsontext.Value(out.Stdout).IsValid():
				return nil, errors.New("the model that Quint compiled is not valid JSON")
			}
			return out.Stdout, nil
		})
	})
}
