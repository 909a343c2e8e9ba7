package view

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/surety/surety/claims/internal/steps"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint/itf"
)

type stepper struct {
	Title, File string
	// Problem says why there are no frames.
	Problem string
	Frames  []frame
}

type frame struct {
	steps.Step
	// Remark says what goes wrong at this step, if anything does.
	Remark      string
	Differences []result.Difference
}

// newStepper returns nil for a result without a trace.
func newStepper(r result.Result, folder string) *stepper {
	if r.Trace == "" {
		return nil
	}
	s, file := &stepper{Title: "Counterexample", File: filepath.Base(r.Trace)}, r.Trace
	if !filepath.IsAbs(file) {
		file = filepath.Join(folder, file)
	}
	trace, err := itf.ReadFile(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		s.Problem = "the file is gone"
		return s
	case err != nil:
		s.Problem = err.Error()
		return s
	case r.Fault != nil && (r.Fault.Step < 0 || r.Fault.Step >= len(trace.States)):
		s.Problem = "it lacks the step at which the result says that it goes wrong"
		return s
	}
	// The model goes on after a replay has failed, but the code was taken no further.
	last, remark := len(trace.States)-1, "The model's own step does not allow this one."
	if r.Fault != nil && r.Outcome != result.Pass {
		s.Title, last, remark = "Replay", r.Fault.Step, "The replay failed here."
		if len(r.Fault.Differences) > 0 {
			s.Title, remark = "Divergence", "The code's state is not the model's."
		}
	}
	for _, step := range steps.Of(trace, last) {
		f := frame{Step: step}
		if r.Fault != nil && r.Fault.Step == step.Index {
			f.Remark, f.Differences = remark, r.Fault.Differences
		}
		s.Frames = append(s.Frames, f)
	}
	return s
}
