package claims

import (
	"slices"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

// withCorpus is what a claim cites, and then the corpus entries of the properties in its tests.
func withCorpus(c *config.Config, claim config.Claim) []string {
	needs := slices.Clone(claim.Evidence)
	for _, address := range cited(claim, result.KindTest) {
		for _, entry := range c.Corpus.Entries {
			test, _ := config.ParseTest(address) // a loaded config has only valid ones
			if test.Holds(entry.Property.Test()) && !slices.Contains(needs, entry.ResultID()) {
				needs = append(needs, entry.ResultID())
			}
		}
	}
	return needs
}

func propertyLacks(_ *config.Config, claim config.Claim, results map[string]result.Result) string {
	return unlessRan(claim, results, "a property, with seeds.Check", func(p result.Property) bool { return p.Sort == result.SortProperty })
}

func statefulLacks(_ *config.Config, claim config.Claim, results map[string]result.Result) string {
	return unlessRan(claim, results, "commands, with seeds.Stateful", func(p result.Property) bool { return p.Sort == result.SortStateful })
}

func differentialLacks(_ *config.Config, claim config.Claim, results map[string]result.Result) string {
	return unlessRan(claim, results, "a property that names its seeds.Oracle", func(p result.Property) bool { return p.Oracle != "" })
}

func unlessRan(claim config.Claim, results map[string]result.Result, what string, fits func(result.Property) bool) string {
	for _, address := range cited(claim, result.KindTest) {
		for _, p := range results[result.ID(result.KindTest, address)].Properties {
			if p.Cases > 0 && fits(p) {
				return ""
			}
		}
	}
	return "no cited test ran cases of " + what
}
