package publish

import (
	"fmt"
	"strconv"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/harness/internal/page"
	md "github.com/surety/surety/internal/markdown"
	"github.com/surety/surety/internal/result"
)

// GitHub drops a summary of more than 1 MiB. These limits keep one below that, however it is escaped.
const (
	maxItems = 50
	maxRunes = 400
)

func clip(s string) string {
	if clipped := fmt.Sprintf("%.*s", maxRunes, s); len(clipped) < len(s) {
		return clipped + "…"
	}
	return s
}

// Summary is the outcome and all that needs attention, in Markdown.
func Summary(a claims.Assessment) string {
	var findings, results, unevidenced []string
	for _, f := range a.Findings {
		findings = append(findings, md.Text(clip(f.String())))
	}
	for _, outcome := range []result.Outcome{result.Fail, result.Inconclusive, result.Skipped} {
		for _, r := range a.Results {
			if r.Outcome != outcome {
				continue
			}
			item := fmt.Sprintf("**%s** %s: %s", outcome, md.Code(clip(r.ID)), md.Text(clip(r.Reason)))
			if r.Reproduce != "" {
				item += "\n  - " + md.Code(clip(r.Reproduce))
			}
			results = append(results, item)
		}
	}
	for _, id := range a.Missing {
		results = append(results, "**missing** "+md.Code(clip(id)))
	}
	var statuses, counts []string
	for _, status := range []claims.Status{
		claims.Failing, claims.Incomplete, claims.Stale, claims.NotVerified, claims.Planned, claims.NotRun, claims.Evidenced,
	} {
		n := 0
		for _, c := range a.Claims {
			if c.Status != status {
				continue
			}
			if n++; status != claims.Evidenced {
				unevidenced = append(unevidenced, fmt.Sprintf("**%s** %s: %s", status, md.Code(c.ID), md.Text(clip(c.Reason))))
			}
		}
		if n > 0 {
			statuses, counts = append(statuses, string(status)), append(counts, strconv.Itoa(n))
		}
	}

	var b md.Builder
	b.Block("## Surety")
	b.Block("%s", page.Headline(a))
	if len(statuses) > 0 {
		b.Table(append([]string{"Claims"}, statuses...)...)
		b.Row(append([]string{strconv.Itoa(len(a.Claims))}, counts...)...)
	}
	section(&b, "Findings in the register", findings)
	section(&b, "Results that did not pass", results)
	section(&b, "Claims that are not evidenced", unevidenced)
	return b.String()
}

func section(b *md.Builder, title string, items []string) {
	if len(items) > 0 {
		b.Block("### %s", title)
	}
	for i, item := range items {
		if i == maxItems {
			b.Item(0, "And %d more.", len(items)-i)
			return
		}
		b.Item(0, "%s", item)
	}
}
