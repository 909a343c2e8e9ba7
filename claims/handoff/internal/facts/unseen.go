package facts

import (
	"context"
	"slices"
	"strings"

	"github.com/surety/surety/claims/handoff/internal/form"
	"github.com/surety/surety/gate"
)

// ignored lists the files of which no diff can tell, if some rule could be about them.
func (g *gatherer) ignored(ctx context.Context) error {
	if len(g.Policies) == 0 && len(g.Receipt.Of(form.Excluded)) == 0 {
		return nil
	}
	out, err := g.repo.Output(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard")
	g.Ignored = strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 })
	return err
}

// undeclared finds what ran on this input from a manifest that was not given.
func (g *gatherer) undeclared(ctx context.Context) error {
	if !g.Policies.BlocksTools() {
		return nil
	}
	history, err := g.Request.Project.History(ctx)
	for _, a := range history.Attempts {
		here := a.Input.ID == g.Head || slices.ContainsFunc(g.Checks, func(c gate.Surveyed) bool { return c.Input == a.Input })
		known := slices.ContainsFunc(g.Checks, func(c gate.Surveyed) bool { return c.Label == a.Label })
		if here && !known && a.State != "refused" && !slices.Contains(g.Undeclared, a.Label) {
			g.Undeclared = append(g.Undeclared, a.Label)
		}
	}
	return err
}
