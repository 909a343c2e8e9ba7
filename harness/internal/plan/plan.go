// Package plan decides which results a check must give. It is pure: one config,
// profile and selection always give one plan.
package plan

import (
	"fmt"
	"slices"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

// Make returns the ids of the selected results: each model's, the cited tests and features, the corpus,
// the seeded mutants, then the generated ones.
// It refuses a name that the config does not have.
func Make(c *config.Config, profile string, selection result.Selection) ([]string, error) {
	if !slices.Contains(config.Profiles(), profile) {
		return nil, fmt.Errorf("unknown profile %q%s", profile, config.Suggest(profile, config.Profiles()))
	}
	all := everything(c, profile)
	filters := []struct {
		names  []string
		expand func(name string) ([]string, error)
	}{
		{selection.Only, func(name string) ([]string, error) { return ofKindOrID(all, name) }},
		{selection.Models, func(name string) ([]string, error) { return ofModel(c, profile, name) }},
		{selection.Claims, func(id string) ([]string, error) { return ofClaim(c, profile, id) }},
	}
	planned := slices.Clone(all)
	for _, filter := range filters {
		if len(filter.names) == 0 {
			continue
		}
		wanted := map[string]bool{}
		for _, name := range filter.names {
			ids, err := filter.expand(name)
			if err != nil {
				return nil, err
			}
			for _, id := range ids {
				wanted[id] = true
			}
		}
		planned = slices.DeleteFunc(planned, func(id string) bool { return !wanted[id] })
	}
	return planned, nil
}

// WantsOwnProperties reports whether the selection takes in the invariants and
// observations that the model declares in its own file, which no plan can name.
func WantsOwnProperties(m config.Model, selection result.Selection) bool {
	simulated := func(name string) bool {
		return name == string(result.KindInvariant) || name == string(result.KindWitness)
	}
	return len(selection.Claims) == 0 &&
		(len(selection.Models) == 0 || slices.Contains(selection.Models, m.Name)) &&
		(len(selection.Only) == 0 || slices.ContainsFunc(selection.Only, simulated))
}

// Features returns the names of the planned features, which one run of the proofs decides.
func Features(planned []string) (names []string) {
	for _, id := range planned {
		if kind, name, _ := result.SplitID(id); kind == result.KindFeature {
			names = append(names, name)
		}
	}
	return names
}

// NeedsQuint reports whether the planned work opens a model.
func NeedsQuint(c *config.Config, planned []string, selection result.Selection) bool {
	return slices.ContainsFunc(c.Models, func(m config.Model) bool {
		ids, _ := ofModel(c, config.ProfileNightly, m.Name)
		ids = append(ids, m.Replay.ResultID(), m.Concurrent.ResultID())
		return WantsOwnProperties(m, selection) || slices.ContainsFunc(ids, func(id string) bool { return slices.Contains(planned, id) })
	})
}

func everything(c *config.Config, profile string) []string {
	var ids []string
	for _, m := range c.Models {
		ids = append(ids, m.ResultIDs()...)
		ids = append(ids, m.ApalacheIDs(profile, m.Invariants...)...)
	}
	for _, p := range c.Proofs {
		ids = append(ids, p.ResultIDs(profile)...)
	}
	seen := map[string]bool{}
	for _, claim := range c.Claims {
		// The tests of a planned claim need not exist yet.
		if claim.Status == config.StatusPlanned || !claim.InProfile(profile) {
			continue
		}
		for _, id := range claim.Evidence {
			if kind, _, _ := result.SplitID(id); (kind == result.KindTest || kind == result.KindFeature) && !seen[id] {
				ids, seen[id] = append(ids, id), true
			}
		}
	}
	for _, entry := range c.Corpus.Entries {
		ids = append(ids, entry.ResultID())
	}
	for _, m := range c.Mutants {
		if m.InProfile(profile) {
			ids = append(ids, m.ResultID())
		}
	}
	if profile == config.ProfileNightly {
		for _, p := range c.Mutate.Packages {
			ids = append(ids, c.GeneratedIDs(p)...)
		}
	}
	return ids
}

func ofKindOrID(all []string, name string) ([]string, error) {
	if slices.Contains(result.Kinds(), result.Kind(name)) {
		return slices.DeleteFunc(slices.Clone(all), func(id string) bool {
			kind, _, _ := result.SplitID(id)
			return string(kind) != name
		}), nil
	}
	if slices.Contains(all, name) {
		return []string{name}, nil
	}
	if _, _, isID := result.SplitID(name); isID {
		return nil, fmt.Errorf("unknown result %q%s", name, config.Suggest(name, all))
	}
	return nil, fmt.Errorf("unknown kind %q; the kinds are %v", name, result.Kinds())
}

func ofModel(c *config.Config, profile, name string) ([]string, error) {
	m, ok := c.Model(name)
	if !ok {
		var names []string
		for _, m := range c.Models {
			names = append(names, m.Name)
		}
		return nil, fmt.Errorf("unknown model %q: %s does not declare it%s", name, config.FileName, config.Suggest(name, names))
	}
	ids := append(m.ResultIDs(), m.ApalacheIDs(profile, m.Invariants...)...)
	for _, mutant := range c.Mutants {
		if mutant.KilledBy == m.Replay || mutant.KilledBy == m.Concurrent {
			ids = append(ids, mutant.ResultID())
		}
	}
	return ids, nil
}

func ofClaim(c *config.Config, profile, id string) ([]string, error) {
	claim, ok := c.Claim(id)
	if !ok {
		var ids []string
		for _, claim := range c.Claims {
			ids = append(ids, claim.ID)
		}
		return nil, fmt.Errorf("unknown claim %q%s", id, config.Suggest(id, ids))
	}
	if !claim.InProfile(profile) {
		return nil, fmt.Errorf("the claim %q needs --profile %s", id, claim.Profile)
	}
	return claims.Needs(c, claim, profile), nil
}
