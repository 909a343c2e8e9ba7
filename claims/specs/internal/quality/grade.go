package quality

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surety/surety/claims/specs/internal/hollow"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/mutants"
)

const shownSurvivors = 2

// subject is a proof, and the facts that are gathered about it.
type subject struct {
	feature string
	proof   Proof
	// err is why it cannot be measured.
	err error

	// module is the folder of its test's go.mod, to which test and files are relative.
	module string
	tags   []string
	test   config.Test
	// files are the Go files of its Scope in that module, and foreign those in others.
	files, foreign []string
	// unscoped says why there are no files. Its source can still be judged.
	unscoped string

	source   hollow.Verdict
	strength mutants.Strength
}

// grade decides. The first case that holds wins.
func (s *subject) grade(root string) Graded {
	g := Graded{Feature: s.feature, Proof: s.proof}
	if place := s.source.Place; place.IsValid() {
		g.Place = fmt.Sprintf("%s:%d", relative(root, place.Filename), place.Line)
	}
	unwatched := slices.Concat(s.strength.Unwatched, s.foreign)
	switch {
	case s.proof.Manual:
		g.Grade = Manual
	case s.source.Hollow != "":
		g.Grade, g.Reason = Hollow, s.source.Hollow
	case s.unscoped != "":
		g.Reason = s.unscoped
	case s.err != nil:
		g.Reason = summary(s.err)
	case s.strength.Mutants == 0:
		g.Reason = "its Scope has nothing to mutate"
	case !s.strength.Runs && s.source.Spawns:
		g.Reason = "its test starts another program, which mutants do not reach"
	case !s.strength.Runs && len(unwatched) > 0:
		g.Reason = "its test may run only code that is not mutated: " + plain.List(unwatched)
	case !s.strength.Runs:
		g.Grade, g.Reason = Structural, "its test runs no statement in the Scope"
	case s.strength.Kills:
		g.Grade = Strong
	case len(s.strength.Survivors) == 0:
		g.Grade, g.Reason = Weak, "the test kills no mutant in the Scope; have it check what the code computes or decides"
	default:
		g.Grade, g.Reason = Weak, "the test kills no mutant in the Scope; assert on what these change"
		for _, m := range s.strength.Survivors[:min(len(s.strength.Survivors), shownSurvivors)] {
			m.File = relative(root, filepath.Join(s.module, m.File))
			g.Survivors = append(g.Survivors, m)
		}
	}
	return g
}

// summary keeps the start of an error that may hold a compiler's or a test's output.
func summary(err error) string {
	const kept = 3
	lines := strings.SplitN(err.Error(), "\n", kept+1)
	return strings.Join(strings.Fields(strings.Join(lines[:min(len(lines), kept)], " ")), " ")
}

func relative(dir, path string) string {
	if below, err := filepath.Rel(dir, path); err == nil {
		path = below
	}
	return filepath.ToSlash(path)
}
