package config

import "github.com/surety/surety/internal/result"

// ResultID is the id of the result of the model's invariant, witness or defect of that name.
func (m Model) ResultID(kind result.Kind, name string) string {
	return result.ID(kind, m.Name+"/"+name)
}

// ResultIDs lists the results that checking the model gives, its replay's last.
func (m Model) ResultIDs() []string {
	ids := []string{result.ID(result.KindModel, m.Name)}
	for _, invariant := range m.Invariants {
		ids = append(ids, m.ResultID(result.KindInvariant, invariant))
	}
	for _, witness := range m.Witnesses {
		ids = append(ids, m.ResultID(result.KindWitness, witness))
	}
	for _, defect := range m.Defects {
		ids = append(ids, m.ResultID(result.KindDefect, defect.Step))
	}
	if !m.Replay.IsZero() {
		ids = append(ids, result.ID(result.KindReplay, m.Name))
	}
	return ids
}

// ResultID is the id under which claims cite the mutant.
func (m Mutant) ResultID() string { return result.ID(result.KindMutant, m.ID) }
