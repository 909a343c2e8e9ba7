package gate

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/surety/surety/gate/internal/attempt"
	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/evidence"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/input"
	"github.com/surety/surety/gate/internal/manifest"
	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/gate/internal/survey"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
)

// SurveyOptions say what [Project.Survey] looks at.
type SurveyOptions struct {
	// Manifest adds a manifest's checks. One that names another input than the present one is pending.
	Manifest string
	// Without is a file that reports on the checks, and so is no part of their input. If it is a
	// symlink, the link is left out and its target is not.
	Without string
	// Disposable says whether a committed version of that file is such a report too. If it is nil, none is.
	Disposable func(content []byte) bool
}

// Survey is where every check stands.
type Survey struct {
	Checks []Surveyed
	// Warnings are those of a [Verdict].
	Warnings []string
}

// Surveyed is where a check stands, and what it runs.
type Surveyed struct {
	// Standing has the attempts on every input that differs only in the file left out.
	Standing
	Argv []string
	// Source is the file, and perhaps the line, that declares it.
	Source string
}

// Survey judges each check as [Project.Ready] does, with one file left out of the input. A project
// without a surety.yaml has only the manifest's checks.
func (p Project) Survey(ctx context.Context, opts SurveyOptions) (Survey, error) {
	dir := fspath.Real("", cmp.Or(p.Dir, "."))
	if opts.Without != "" {
		folder, name := filepath.Split(opts.Without)
		opts.Without = filepath.Join(fspath.Real("", cmp.Or(folder, ".")), name)
	}
	var s surveyor
	var err error
	s.aside, err = declared.SetAside(ctx, opts.Without, func(content []byte) bool { return opts.Disposable != nil && opts.Disposable(content) })
	if err == nil {
		s.evidence, err = p.evidence(ctx, dir)
	}
	if _, absent := config.Find(dir); err == nil && !errors.Is(absent, config.ErrNotFound) {
		err = s.addDeclared(ctx, p)
	}
	if err == nil && opts.Manifest != "" {
		err = s.addManifest(ctx, opts.Manifest, dir)
	}
	if err = cmp.Or(err, context.Cause(ctx)); err != nil {
		return Survey{}, err
	}
	return Survey{Checks: s.found, Warnings: declared.Hidden(ctx, s.checks)}, nil
}

type surveyor struct {
	aside    declared.Aside
	evidence string
	policy   ready.Policy
	// checks and found are parallel.
	checks []declared.Check
	found  []Surveyed
}

func (s *surveyor) addDeclared(ctx context.Context, p Project) error {
	c, err := p.config(ctx)
	if err != nil {
		return err
	}
	s.policy = policyOf(c)
	for i, check := range declared.FromConfig(ctx, c) {
		alike, err := s.aside.Alike(ctx, check)
		if err != nil {
			return err
		}
		s.addByHistory(c.Checks[i].Pos.String(), alike, attempt.Gather)
	}
	return nil
}

func (s *surveyor) addManifest(ctx context.Context, path, dir string) error {
	m, err := loadManifest(path)
	if err != nil {
		return err
	}
	here, _ := input.Locate(ctx, dir, receipt.Committed)
	for i, named := range declared.FromManifest(ctx, m.Entries, false) {
		entry := m.Entries[i]
		alike, err := s.aside.Alike(ctx, named)
		if err != nil {
			return err
		}
		now := alike[0]
		at := slices.IndexFunc(alike, func(c declared.Check) bool { return c.Input == named.Input })
		switch {
		case slices.ContainsFunc(s.checks, func(c declared.Check) bool { return c.Declaration() == entry.Declaration }):
		case now.InputRoot != here.Root && (entry.Mode != receipt.SourceOnly || !fspath.Within(here.Root, now.InputRoot)):
			s.add(path, now, ready.Standing{Outcome: ready.Pending, Reasons: []reason.Code{reason.WrongCwd}})
		case at < 0 || now.Fault != nil:
			s.add(path, now, ready.Standing{Outcome: ready.Pending, Reasons: []reason.Code{reason.WrongSourceIdentity}})
		case entry.ResultFile == "":
			s.addByHistory(path, alike, func(from store.Store, c declared.Check) (ready.Check, error) { return gatherEntry(from, entry, c) })
		case entry.Mode == receipt.SourceOnly && entry.Fingerprint == "":
			s.addByReceipt(path, alike, evidence.Gather(m.Root, entry.ResultFile))
		default:
			s.addByReceipt(path, alike[at:at+1], evidence.Gather(m.Root, entry.ResultFile))
		}
	}
	return nil
}

// gatherEntry leaves to the receipt what a manifest without a declaration does not say.
func gatherEntry(from store.Store, entry manifest.Entry, check declared.Check) (ready.Check, error) {
	known, err := attempt.Chain(from, check)
	known.Declaration = entry.Declaration
	if err != nil {
		return known, err
	}
	known.Imported = attempt.Imported(from, check, known)
	if latest := known.Chain.Latest(); latest != nil {
		known.Evidence = from.Judge(latest, check.Check)
		if len(known.Chain.Imports) == 0 { // otherwise each origin speaks, under whatever declaration
			known.Declaration = cmp.Or(entry.Declaration, latest.Declaration)
		}
	}
	return known, nil
}

func (s *surveyor) add(source string, check declared.Check, judged ready.Standing) *Standing {
	s.checks, s.found = append(s.checks, check), append(s.found, Surveyed{Standing: viewStanding(check, judged), Argv: check.Argv, Source: source})
	return &s.found[len(s.found)-1].Standing
}

func (s *surveyor) addByHistory(source string, alike []declared.Check, gather func(store.Store, declared.Check) (ready.Check, error)) {
	all, faults := make([]ready.Check, len(alike)), make([]error, len(alike))
	for i, check := range alike {
		all[i], faults[i] = gather(store.Open(s.evidence), check)
	}
	known, at := survey.Join(all)
	standing := s.add(source, alike[at], ready.Decide([]ready.Check{known}, s.policy).Checks[0])
	standing.list(s.evidence, known, faults[at])
}

// addByReceipt takes the first input that the receipt is about.
func (s *surveyor) addByReceipt(source string, alike []declared.Check, found decide.Evidence) {
	standings := make([]ready.Standing, len(alike))
	for i, check := range alike {
		standings[i] = survey.ByReceipt(decide.Verify(check.Check, found))
	}
	at := max(0, slices.IndexFunc(standings, func(s ready.Standing) bool { return s.Outcome != outcome.Error }))
	if standing := s.add(source, alike[at], standings[at]); standings[at].Outcome != ready.Pending {
		state := map[outcome.Outcome]history.State{outcome.Pass: history.Passed, outcome.Fail: history.Failed}[standings[at].Outcome]
		standing.Attempts = []Attempt{{Label: standing.Label, Input: standing.Input, State: string(cmp.Or(state, history.Error)), Outcome: standing.Outcome}}
	}
}
