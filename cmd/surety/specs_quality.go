package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surety/surety/claims/specs"
	"github.com/surety/surety/internal/plain"
)

// qualityText lists what is left out of the score, then what to mend, and ends with the score.
func qualityText(q specs.Quality) string {
	if len(q.Proofs)+len(q.Findings) == 0 {
		return ""
	}
	var b strings.Builder
	b.WriteString(unassessedText(q) + structuralText(q))
	for _, p := range q.Proofs {
		if p.Grade != specs.Hollow && p.Grade != specs.Weak {
			continue
		}
		fmt.Fprintln(&b, plain.Line(fmt.Sprintf("%s: %s: %s %s (%s): %s", p.Place, p.Grade, p.Feature, p.ID, p.Rule, p.Reason)))
		for _, m := range p.Survivors {
			var mutant strings.Builder
			writeMutant(&mutant, m, "survived: "+m.Operator+" in "+m.Function)
			for line := range strings.Lines(mutant.String()) {
				b.WriteString("  " + line)
			}
		}
	}
	for _, finding := range q.Findings {
		fmt.Fprintln(&b, plain.Line(finding))
	}
	return b.String() + integrityText(q)
}

// unassessedText gives one line to the proofs of a feature that share a reason.
func unassessedText(q specs.Quality) string {
	type group struct{ feature, reason string }
	var order []group
	ids := map[group][]string{}
	for _, p := range q.Proofs {
		if g := (group{p.Feature, p.Reason}); p.Grade == specs.NotAssessed {
			if ids[g] == nil {
				order = append(order, g)
			}
			ids[g] = append(ids[g], p.ID)
		}
	}
	var b strings.Builder
	for _, g := range order {
		fmt.Fprintln(&b, plain.Line(fmt.Sprintf("not assessed: %s %s: %s", g.feature, plain.List(slices.Compact(ids[g])), g.reason)))
	}
	return b.String()
}

// structuralText lists the proofs that run no statement in their feature's Scope.
func structuralText(q specs.Quality) string {
	var b strings.Builder
	for _, p := range q.Proofs {
		if p.Grade == specs.Structural {
			fmt.Fprintln(&b, plain.Line(fmt.Sprintf("structural: %s %s (%s): %s", p.Feature, p.ID, p.Rule, p.Reason)))
		}
	}
	return b.String()
}

func integrityText(q specs.Quality) string {
	tally := func(grades ...specs.Grade) string {
		var counts []string
		for _, grade := range grades {
			if n := q.Count(grade); n > 0 {
				counts = append(counts, fmt.Sprint(n, " ", grade))
			}
		}
		return strings.Join(counts, ", ")
	}
	text := "integrity: no score"
	if sound, scored := q.Integrity(); scored > 0 {
		// Rounded down, so that 100% means every proof.
		text = fmt.Sprintf("integrity: %d%% (%d/%d): %s", 100*sound/scored, sound, scored, tally(specs.Strong, specs.Stamped, specs.Weak, specs.Hollow))
	}
	if apart := tally(specs.Structural, specs.NotAssessed); apart != "" {
		text += "; left out: " + apart
	}
	return text + "\n"
}
