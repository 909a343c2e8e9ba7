package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surety/surety/claims/specs"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
)

func init() { registerSpecs(newSpecsStatusCommand) }

func newSpecsStatusCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "status [FEATURE...]",
		Short: "Show which rules of each feature are proved",
		Long: `Status counts the stored proofs and the stamps, and judges each receipt against the files as
they are now. It runs no test and writes nothing. It lists the rules that no test has passed, or
every rule of the features that you name.

Exit codes: 0 every feature is PASSING or VERIFIED, 1 one is FAILING, 2 a file is invalid,
3 one is PARTIAL or UNTESTED, or there are no specs.`,
		Example: `  surety specs status
  surety specs status cart --json`,
		RunE: func(cmd *cobra.Command, names []string) error {
			report, err := specs.Status(cmd.Context(), ".", names...)
			if err != nil {
				return specsError(err)
			}
			if asJSON {
				err = printJSON(cmd.OutOrStdout(), report)
			} else {
				printSpecsWarnings(cmd, report.Warnings)
				_, err = io.WriteString(logged(cmd.OutOrStdout()), specsStatusText(report, len(names) > 0))
			}
			return cmp.Or(err, exitFor(string(report.Outcome), string(result.Pass), string(result.Fail)))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func specsStatusText(report specs.StatusReport, everyRule bool) string {
	if len(report.Features) == 0 {
		return fmt.Sprintf("No specs in %s. Write specs/NAME.md, with a line '- RULE-1: text' under '## Rules'.\n", plain.Line(report.Root))
	}
	var text strings.Builder
	counts := map[string]int{}
	for _, f := range report.Features {
		counts[f.Status]++
		text.WriteString(featureLine(f))
		switch r := f.Receipt; {
		case r != nil && !r.Holds:
			fmt.Fprintf(&text, "    The receipt no longer holds: %s.\n", plain.Line(strings.Join(r.Reasons, "; ")))
		case r != nil && r.WeaklyBound:
			text.WriteString(weaklyBoundLine)
		}
		for _, rule := range f.Rules {
			if everyRule || rule.State != "pass" {
				text.WriteString(ruleStatusText(rule))
			}
		}
	}
	var tally []string
	for _, status := range []string{"VERIFIED", "PASSING", "PARTIAL", "UNTESTED", "FAILING"} {
		if counts[status] > 0 {
			tally = append(tally, fmt.Sprintf("%d %s", counts[status], strings.ToLower(status)))
		}
	}
	fmt.Fprintf(&text, "\nFeatures: %s.\n", strings.Join(tally, ", "))
	if slices.ContainsFunc(report.Features, func(f specs.FeatureStatus) bool { return f.Receipt == nil || !f.Receipt.Holds || f.Receipt.WeaklyBound }) {
		text.WriteString("To run the tests and issue receipts: surety specs verify\n")
	}
	return text.String()
}

const weaklyBoundLine = "    The receipt is weakly bound: it has no digest, so it covers no rule text, test or source.\n"

func featureLine(f specs.FeatureStatus) string {
	return fmt.Sprintf("%-8s  %s  %d/%d proved%s  vhash=%s\n", f.Status, plain.Line(f.Name), f.Proved, f.Total, featureNotes(f), f.VHash)
}

// featureNotes counts the rules that are not simply the feature's own.
func featureNotes(f specs.FeatureStatus) string {
	var notes []string
	if f.Anchor {
		notes = append(notes, "anchor")
	}
	for _, word := range []string{"inherited", "global", "manual", "deferred"} {
		n := 0
		for _, rule := range f.Rules {
			if rule.Origin == word || rule.State == word {
				n++
			}
		}
		if n > 0 {
			notes = append(notes, fmt.Sprintf("%d %s", n, word))
		}
	}
	if len(notes) == 0 {
		return ""
	}
	return " (" + strings.Join(notes, ", ") + ")"
}

func ruleStatusText(rule specs.RuleStatus) string {
	notes := rule.Proofs
	if rule.Origin == "inherited" || rule.Origin == "global" {
		notes = append([]string{rule.Origin}, notes...)
	}
	name := rule.Key
	if len(notes) > 0 {
		name += " (" + strings.Join(notes, ", ") + ")"
	}
	text := fmt.Sprintf("    %-8s  %s: %s\n", rule.State, plain.Line(name), plain.Line(rule.Text))
	if len(rule.ByHand) > 0 && (rule.State == "unproved" || rule.State == "stale") {
		text += fmt.Sprintf("              Check it by hand, then: %s\n", plain.Command("surety", "specs", "stamp", rule.Spec, rule.ByHand[0]))
	}
	return text
}
