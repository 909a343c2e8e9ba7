package quality

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/surety/surety/claims/specs/internal/hollow"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/mutants"
)

// divide groups by a key the subjects that may still be measured.
func divide(subjects []*subject, key func(*subject) string) [][]*subject {
	var groups [][]*subject
	index := map[string]int{}
	for _, s := range subjects {
		if s.err != nil || s.proof.Manual {
			continue
		}
		if _, ok := index[key(s)]; !ok {
			index[key(s)], groups = len(groups), append(groups, nil)
		}
		groups[index[key(s)]] = append(groups[index[key(s)]], s)
	}
	return groups
}

// measureAll takes the subjects in batches that can share builds.
func measureAll(ctx context.Context, root string, subjects []*subject, request Request) error {
	batches := divide(subjects, func(s *subject) string { return fmt.Sprintln(s.module, s.tags) })
	if len(batches) == 0 {
		return nil
	}
	kept, err := readProofFiles(root)
	if err != nil {
		abandon(slices.Concat(batches...), err)
		return nil
	}
	for _, batch := range batches {
		measure(ctx, batch, request)
	}
	return kept.restore(root)
}

func abandon(subjects []*subject, err error) {
	for _, s := range subjects {
		s.err = err
	}
}

// measure gathers the facts about one batch.
func measure(ctx context.Context, batch []*subject, request Request) {
	c, err := config.LoadOrEmpty(batch[0].module) // It says which code must not be mutated.
	if err != nil {
		abandon(batch, err)
		return
	}
	runner, err := gotest.NewRunner(ctx, c.Root)
	if err != nil {
		abandon(batch, err)
		return
	}
	defer runner.Close()
	for _, group := range divide(batch, func(s *subject) string { return s.test.Package }) {
		read(ctx, runner, group)
	}
	scoped := slices.DeleteFunc(slices.Clone(batch), func(s *subject) bool { return s.unscoped != "" })
	features := divide(scoped, func(s *subject) string { return s.feature })
	if len(features) > 1 && challenge(ctx, c, slices.Concat(features...), request) == nil {
		return
	}
	// A fault in one Scope must not cost the others their grades.
	for _, group := range features {
		if err := challenge(ctx, c, group, request); err != nil {
			abandon(group, err)
		}
	}
}

// read judges the source of one package's proofs.
func read(ctx context.Context, runner *gotest.Runner, group []*subject) {
	tests, err := hollow.Load(ctx, runner, filepath.Join(group[0].module, group[0].test.Package), group[0].tags)
	if err != nil {
		abandon(group, err)
		return
	}
	for _, s := range group {
		s.source, s.err = tests.Judge(s.test.Name)
	}
}

// challenge has each test meet the mutants of its Scope, once for all the proofs that it gives there.
func challenge(ctx context.Context, c *config.Config, subjects []*subject, request Request) error {
	groups := divide(subjects, func(s *subject) string { return fmt.Sprintf("%q %q", s.test, s.files) })
	var challenges []mutants.Challenge
	for _, group := range groups {
		s := group[0]
		challenges = append(challenges, mutants.Challenge{Test: s.test, Files: s.files, ReachOnly: request.StructuralOnly || s.source.Hollow != ""})
	}
	strengths, err := mutants.Strengths(ctx, c, challenges, mutants.StrengthOptions{Tags: subjects[0].tags, Progress: request.Progress})
	if err != nil {
		return err
	}
	for i, group := range groups {
		for _, s := range group {
			s.strength, s.err = strengths[i], strengths[i].Err
		}
	}
	return nil
}
