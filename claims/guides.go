package claims

import (
	"cmp"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/surety/surety/internal/config"
)

// guideFiles requires that each file which looks like a guide is scanned or excluded, and not both.
func (a *audit) guideFiles() {
	guides := a.config.Guides
	scanned := map[string]bool{}
	for _, file := range guides.Scan {
		scanned[file.Text] = true
	}
	excludes := make([]bool, len(guides.Exclude))
	for _, file := range a.facts.Files {
		matches := func(glob string) bool { return doublestar.MatchUnvalidated(glob, file) }
		if file == a.config.Assurance.Page || !scanned[file] && !slices.ContainsFunc(guides.Pattern, matches) {
			continue
		}
		excluded := false
		for i, exclusion := range guides.Exclude {
			if !matches(exclusion.Path) {
				continue
			}
			excludes[i], excluded = true, true
			if scanned[file] {
				a.fail("exclusion-wrong", exclusion.Pos, "%s is both scanned and excluded", file)
			}
		}
		if !scanned[file] && !excluded {
			a.fail("guide-unlisted", config.Pos{File: file}, "this file matches the guide pattern; at %s, scan it or exclude it with a reason", guides.Pos)
		}
	}
	for i, exclusion := range guides.Exclude {
		if !excludes[i] {
			a.fail("exclusion-wrong", exclusion.Pos, "the exclusion %s matches no guide; remove it", exclusion.Path)
		}
	}
}

func (a *audit) unreadable(file string) string {
	return cmp.Or(a.facts.Unreadable[file], "it was not read")
}

// place is a guideline, by its guide and its index there.
type place struct {
	guide string
	index int
}

// quotes requires each quote to be in its source, and gives the claims that quote each guideline.
func (a *audit) quotes() map[place][]config.Claim {
	quoting := map[place][]config.Claim{}
	for _, claim := range a.config.Claims {
		if a.config.Guides.RequireSources && len(claim.Sources) == 0 {
			a.fail("quote-missing", claim.Pos, "claim %q quotes no source", claim.ID)
		}
		for _, source := range claim.Sources {
			document := a.facts.Documents[source.File]
			if document == nil {
				a.fail("quote-missing", source.Pos, "claim %q quotes %s, but %s", claim.ID, source.File, a.unreadable(source.File))
				continue
			}
			guidelines, found := document.Find(source.Quote)
			if !found {
				a.fail("quote-missing", source.Pos, "claim %q: %s does not say %q", claim.ID, source.File, source.Quote)
			}
			for _, i := range guidelines {
				at := place{source.File, i}
				if before := quoting[at]; len(before) == 0 || before[len(before)-1].ID != claim.ID {
					quoting[at] = append(before, claim)
				}
			}
		}
	}
	return quoting
}
