package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/harness"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
)

// detailLines bounds the detail shown for one result. The stored results hold all of it.
const detailLines = 40

// checkText is a report for people: what is wrong, what was done, the claims, and one closing line.
func checkText(report harness.Report) string {
	sections := slices.Concat(
		troubleSections(report, result.Fail),
		troubleSections(report, result.Inconclusive),
		troubleSections(report, result.Skipped),
		[]string{gapSection(report), workSection(report), claimSection(report), findingSection(report.Findings), closingLine(report)},
	)
	return strings.Join(slices.DeleteFunc(sections, func(s string) bool { return s == "" }), "\n")
}

// troubleSections has one section for each cause: a missing tool is said once.
func troubleSections(report harness.Report, outcome result.Outcome) []string {
	var sections []string
	for _, results := range report.Causes(outcome) {
		sections = append(sections, troubleSection(results, report))
	}
	return sections
}

func troubleSection(results []result.Result, report harness.Report) string {
	var b strings.Builder
	var ids, reasons, likewise, broken []string
	for _, r := range results {
		if ids = append(ids, r.ID); slices.Contains(reasons, r.Reason) {
			likewise = append(likewise, r.ID)
			continue
		}
		reasons = append(reasons, r.Reason)
		fmt.Fprintf(&b, "%s %s: %s\n", strings.ToUpper(r.Outcome.String()), plain.Line(r.ID), plain.Line(r.Reason))
	}
	first := results[0]
	// A mutant whose test fails on clean source carries that test's output.
	shown := slices.IndexFunc(report.Results, func(r result.Result) bool { return r.Outcome == result.Fail && r.Detail == first.Detail })
	if first.Detail != "" && first.Outcome != result.Fail && shown >= 0 {
		fmt.Fprintf(&b, "    See %s above.\n", plain.Line(report.Results[shown].ID))
	} else if detail := detailOf(first); detail != "" {
		lines := strings.Split(strings.TrimRight(plain.Text(detail), "\n"), "\n")
		if extra := len(lines) - detailLines; extra > 1 {
			lines = slices.Replace(lines, detailLines/2, detailLines/2+extra, fmt.Sprintf("[%d more lines in the stored results]", extra))
		}
		fmt.Fprintf(&b, "    %s\n", strings.Join(lines, "\n    "))
	}
	for _, claim := range report.Claims {
		if !isDeclared(claim.Status) && slices.ContainsFunc(claim.Needs, func(id string) bool { return slices.Contains(ids, id) }) {
			broken = append(broken, claim.ID)
		}
	}
	for _, field := range [][2]string{
		{"likewise", plain.List(likewise)},
		{"claims", strings.Join(broken, ", ")},
		{"trace", shortPath(first.Trace)},
		{"reproduce", first.Reproduce},
		{"saved as", shortPath(report.Scripts[first.ID])},
	} {
		if field[1] != "" {
			fmt.Fprintf(&b, "  %-10s %s\n", field[0]+":", plain.Line(field[1]))
		}
	}
	return b.String()
}

var (
	replayHeadline = regexp.MustCompile(`(?m)^( +)\S+: replay of \S+: .*\n`)
	testVerdict    = regexp.MustCompile(`(?m)^(--- FAIL: .*|FAIL)(\n|\z)`)
)

// detailOf takes from a failed replay's output what its section says anyway, and go test's margin.
func detailOf(r result.Result) string {
	at := replayHeadline.FindStringSubmatchIndex(r.Detail)
	if _, message, _ := strings.Cut(r.Reason, ": "); at == nil || !strings.HasSuffix(r.Detail[:at[1]], ": "+message+"\n") {
		return r.Detail
	}
	margin, rest := "\n"+r.Detail[at[2]:at[3]]+"    ", "\n"+r.Detail[at[1]:]
	body, after, found := strings.Cut(rest, margin+"to replay only this trace:"+margin+"  "+r.Reproduce)
	if end := strings.LastIndex(body, margin+"trace:\n"); found && end >= 0 {
		rest = body[:end] + after
	}
	rest = strings.TrimPrefix(strings.ReplaceAll(rest, margin, "\n"), "\n")
	return r.Detail[:at[0]] + testVerdict.ReplaceAllString(rest, "")
}

func gapSection(report harness.Report) string {
	var b strings.Builder
	if len(report.Missing) > 0 {
		fmt.Fprintf(&b, "MISSING %s\n", plain.List(report.Missing))
	}
	if len(report.Edited) > 0 {
		fmt.Fprintf(&b, "STALE: written during the run: %s. Run surety check again.\n", plain.List(report.Edited))
	} else if report.Stale {
		b.WriteString("STALE: the files have changed since these results. Run surety check again.\n")
	}
	return b.String()
}

// workSection counts the results of each kind, and says how far each model and replay went.
func workSection(report harness.Report) string {
	passed, planned := map[result.Kind]int{}, map[result.Kind]int{}
	for _, id := range report.Planned {
		kind, _, _ := result.SplitID(id)
		planned[kind]++
	}
	var b strings.Builder
	var outside, extents []string
	for _, r := range report.Results {
		outside = append(outside, r.Outside...)
		if r.Outcome != result.Pass {
			continue
		}
		passed[r.Kind]++
		if r.Kind == result.KindInvariant || r.Kind == result.KindWitness {
			_, name, _ := result.SplitID(r.ID)
			model, _, _ := strings.Cut(name, "/")
			if line := plain.Line("model:" + model + ": " + r.Reason); !slices.Contains(extents, line) {
				extents = append(extents, line)
				fmt.Fprintln(&b, line)
			}
		}
		if r.Kind.Generated() {
			fmt.Fprintf(&b, "%s: %s\n", plain.Line(r.ID), plain.Line(r.Reason))
		}
		if r.Kind == result.KindReplay {
			fmt.Fprintf(&b, "%s: %s; %s", plain.Line(r.ID), replayExtent(r), plain.Line(string(r.Concurrency)))
			if r.Concurrency == result.Concurrent {
				fmt.Fprintf(&b, ": %d, with %d calls", r.Counts["histories"], r.Counts["calls"])
			}
			if len(r.Uncompared) > 0 {
				fmt.Fprintf(&b, "; not compared: %s", plain.List(r.Uncompared))
			}
			b.WriteString("\n")
		}
	}
	if slices.Sort(outside); len(outside) > 0 {
		fmt.Fprintf(&b, "also used, but ignored by git or outside the project: %s\n", plain.List(slices.Compact(outside)))
	}
	var counts []string
	for _, kind := range result.Kinds() {
		if planned[kind] > 0 {
			counts = append(counts, fmt.Sprintf("%s %d/%d", kind, passed[kind], planned[kind]))
		}
	}
	if len(counts) > 0 {
		fmt.Fprintf(&b, "passed: %s\n", strings.Join(counts, ", "))
	}
	return b.String()
}

func replayExtent(r result.Result) string {
	if total := r.Counts["transitions"]; total > 0 {
		paths := fmt.Sprintf("%d paths", r.Counts["paths"])
		if r.Counts["paths"] == 1 {
			paths = "1 path"
		}
		return fmt.Sprintf("replayed %d of %d transitions, in %s and %d steps", r.Counts["replayed"], total, paths, r.Counts["steps"])
	}
	return fmt.Sprintf("too large to explore; replayed %d sampled traces of up to %d steps (%d distinct, with %d transitions)",
		r.Counts["samples"], r.Bounds["steps"], r.Counts["paths"], r.Counts["replayed"])
}

// claimOrder puts what needs attention first.
var claimOrder = []claims.Status{
	claims.Failing, claims.Incomplete, claims.Stale, claims.Evidenced, claims.NotVerified, claims.Planned, claims.NotRun,
}

// isDeclared reports whether a status comes from the config, and from no result.
func isDeclared(status claims.Status) bool {
	return status == claims.Planned || status == claims.NotVerified
}

func claimSection(report harness.Report) string {
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, status := range claimOrder {
		// A narrowed run says nothing of these claims, unless it names them; the closing line counts them.
		unrelated := (status == claims.NotRun || isDeclared(status)) && (!report.Selection.Everything() || report.Shard != nil)
		for _, claim := range report.Claims {
			if claim.Status != status || unrelated && !slices.Contains(report.Selection.Claims, claim.ID) {
				continue
			}
			fmt.Fprintf(table, "%s\t%s\t%s", status, plain.Line(claim.ID), claim.Layer)
			if reason := strings.Join(strings.Fields(claim.Reason), " "); reason != "" {
				fmt.Fprintf(table, ": %s", plain.Line(reason))
			}
			fmt.Fprintln(table)
		}
	}
	_ = table.Flush() // A strings.Builder never fails.
	return b.String()
}

func closingLine(report harness.Report) string {
	line := strings.ToUpper(report.Outcome.String()) + ": " + plain.Line(report.Reason)
	if report.Outcome == result.Pass {
		line = "PASS: no result failed"
	}
	if report.Shard != nil {
		line += " (partial run: shard " + report.Shard.String() + ")"
	} else if !report.Selection.Everything() {
		line += " (partial run)"
	}
	statuses := map[claims.Status]int{}
	for _, claim := range report.Claims {
		statuses[claim.Status]++
	}
	var counts []string
	for _, status := range claimOrder {
		if statuses[status] > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", statuses[status], status))
		}
	}
	if len(counts) > 0 {
		line += ". Claims: " + strings.Join(counts, ", ")
	}
	if report.Profile == config.ProfileNightly {
		line += ". Seed: " + plain.Line(report.Seed)
	}
	if report.File == "" {
		return line + ". There are no results to judge.\n"
	}
	return line + ". Results: " + plain.Line(shortPath(report.File)) + "\n"
}

// shortPath spells a path from the working directory, if it lies below that.
func shortPath(path string) string {
	dir, _ := os.Getwd()
	if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}
