package mutants

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/mutants/internal/plan"
	"github.com/surety/surety/mutants/internal/reach"
	"github.com/surety/surety/mutants/internal/report"
	"github.com/surety/surety/mutants/internal/source"
	"github.com/surety/surety/mutants/internal/switched"
	judging "github.com/surety/surety/mutants/internal/trial"
)

// generatedRun takes each group of packages through rewriting, survey and trial.
type generatedRun struct {
	config  *config.Config
	options Options
	module  source.Module
	report  *Report
}

func (r *generatedRun) try(ctx context.Context, p *plan.Plan, group *plan.Group) error {
	if len(group.Mutants) == 0 {
		return nil
	}
	program, err := switched.New(group.Packages, group.Mutants, nil)
	if err != nil {
		return err
	}
	suites, err := p.Suites(ctx, group, false)
	if err != nil {
		return err
	}
	for _, suite := range suites {
		defer suite.Close()
	}
	tests, err := r.survey(ctx, program, suites)
	if errors.Is(err, reach.ErrNoTest) {
		return UsageError{Cause: err}
	} else if err != nil {
		return err
	}
	verdicts, unreliable, err := judging.Try(ctx, program, group.Mutants, tests, judging.Settings{
		Jobs: r.options.Jobs, Timeout: r.options.Timeout, Memory: int64(r.options.MemoryMiB) << 20,
		Excuse: excuse(r.config), Progress: r.options.Progress,
	})
	if err != nil {
		return err
	}
	for i, m := range describe(group) {
		v := verdicts[i]
		m.Status, m.Reason, m.Built, m.ReachedBy, m.KilledBy = v.Status, v.Reason, v.Built, v.ReachedBy, v.KilledBy
		r.report.Mutants, r.report.Sources[m.File] = append(r.report.Mutants, m), group.Mutants[i].File.Text
	}
	for _, test := range tests {
		r.note(test, unreliable[test])
	}
	return nil
}

func (r *generatedRun) survey(ctx context.Context, program *switched.Program, suites []*reach.Suite) ([]*reach.Test, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(r.options.Jobs)
	var done atomic.Int64
	for _, suite := range suites {
		group.Go(func() error {
			err := suite.Survey(ctx, r.module.Runner, program, r.options.Env)
			if err == nil {
				r.options.Progress("running clean test packages", int(done.Add(1)), len(suites))
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var tests []*reach.Test
	for _, suite := range suites {
		tests = append(tests, suite.Tests...)
	}
	return tests, nil
}

// note adds to a test's entry, which it may have from another group.
func (r *generatedRun) note(test *reach.Test, unreliable string) {
	i, found := slices.BinarySearchFunc(r.report.Tests, test.String(), func(t report.Test, name string) int { return cmp.Compare(t.Name, name) })
	if !found {
		r.report.Tests = slices.Insert(r.report.Tests, i, report.Test{Name: test.String()})
	}
	entry := &r.report.Tests[i]
	entry.Unreliable, entry.ReachUnknown = cmp.Or(entry.Unreliable, unreliable), entry.ReachUnknown || test.Tape == nil
}

// describe returns a group's mutants, in its order.
func describe(group *plan.Group) []Generated {
	texts := map[*source.File]report.Text{}
	for _, file := range group.Files {
		texts[file] = report.NewText(file.Name, file.Text)
	}
	var all []Generated
	for _, m := range group.Mutants {
		text, from, to := texts[m.File], m.File.Offset(m.Shown.From), m.File.Offset(m.Shown.To)
		all = append(all, Generated{
			ID: m.ID, Function: m.Function, Operator: string(m.Operator),
			Span: text.Span(from, to), Replacement: m.Shown.Text, Diff: text.Diff(from, to, m.Shown.Text),
		})
	}
	return all
}

func inFileOrder(all []Generated) []Generated {
	slices.SortStableFunc(all, func(a, b Generated) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return all
}
