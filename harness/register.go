package harness

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/harness/internal/outdir"
	"github.com/surety/surety/harness/internal/page"
	"github.com/surety/surety/harness/internal/publish"
	"github.com/surety/surety/harness/internal/register"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/tree"
)

// assess is the one way to an answer, so that none leaves out the register's own findings.
func assess(c *config.Config, run result.Run, current result.Input, now *tree.Snapshot) claims.Assessment {
	found, _ := claims.Audit(c, register.Gather(c, now.Paths()))
	return claims.Assess(c, run, current).With(found)
}

func audit(ctx context.Context, c *config.Config, folder string) ([]claims.Finding, []claims.Change, error) {
	out, err := outdir.Resolve(c.Root, folder)
	if err != nil {
		return nil, nil, UsageError{err}
	}
	now, err := snapshot(ctx, c, out)
	if err != nil {
		return nil, nil, err
	}
	found, changes := claims.Audit(c, register.Gather(c, now.Paths()))
	return found, changes, nil
}

// ClaimsOptions say which results [CheckClaims] judges.
type ClaimsOptions struct {
	// Out is as in Options.
	Out string
	// Without, if set, is the absolute path of a file that tells of the results. Its being added makes none stale.
	Without string
}

// CheckClaims is Stored, but answers for the register also when there are no results to judge.
func CheckClaims(ctx context.Context, c *config.Config, options ClaimsOptions) (Report, error) {
	report, unread := storedBut(ctx, c, options.Out, options.Without)
	if unread == nil {
		return report, nil
	}
	found, _, err := audit(ctx, c, options.Out)
	if err != nil {
		return Report{}, err
	}
	why := unread.Error()
	if len(found) == 0 {
		why = "the register has no findings, but " + why
	}
	return Report{Assessment: claims.Unassessed(c, why).With(found)}, nil
}

// Review records the digest of each changed guideline that accept accepts, among those of the named
// rules or, with none named, of all. It returns the findings that remain.
func Review(ctx context.Context, c *config.Config, rules []string, accept func(claims.Change) bool) ([]claims.Finding, error) {
	var known []string
	for _, rule := range c.Rules {
		known = append(known, rule.ID)
	}
	for _, id := range rules {
		if !slices.Contains(known, id) {
			return nil, UsageError{fmt.Errorf("unknown rule %q%s", id, config.Suggest(id, known))}
		}
	}
	_, changes, err := audit(ctx, c, "")
	if err != nil {
		return nil, err
	}
	for _, change := range changes {
		if (len(rules) == 0 || slices.Contains(rules, change.Rule.ID)) && accept(change) {
			if err := c.RecordDigest(change.Rule, change.Guideline.Digest()); err != nil {
				return nil, err
			}
		}
	}
	if c, err = config.Load(c.Root); err != nil {
		return nil, err
	}
	found, _, err := audit(ctx, c, "")
	return found, err
}

// Page is the assurance page, from config alone.
func Page(c *config.Config) string { return page.FromConfig(c) }

// WritePage writes Page where the config says, unless it is there already.
func WritePage(c *config.Config) (wrote bool, err error) {
	if c.Assurance.Page == "" {
		return false, UsageError{errors.New("the config names no page; add `assurance: {page: docs/assurance.md}` to " + config.FileName)}
	}
	return register.WritePage(c)
}

// Summary is the report in Markdown, for a CI job's page.
func (r Report) Summary() string { return publish.Summary(r.Assessment) }
