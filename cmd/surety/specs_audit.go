package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surety/surety/claims/specs"
	"github.com/surety/surety/internal/plain"
)

func init() { registerSpecs(newSpecsAuditCommand) }

func newSpecsAuditCommand() *cobra.Command {
	var run specsRun
	cmd := &cobra.Command{
		Use:   "audit [--no-quality] [--junit GLOB] [-- ARGV]",
		Short: "Run the proofs in a clean checkout of HEAD, and compare them with its receipts",
		Long: `Audit runs what verify runs, in a temporary checkout of HEAD, and says MATCH, MISMATCH or MISSING
of each feature's committed receipt. It changes nothing in your repository.

Exit codes: 0 there are features and all match, 1 otherwise, 2 a file is invalid,
3 the run cannot be believed.`,
		Example: `  surety specs audit
  surety specs audit --json -- ./run-tests.sh`,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := run.prepare(cmd, args); err != nil {
				return err
			}
			report, err := specs.Audit(cmd.Context(), ".", run.RunOptions)
			if err != nil && len(report.Features) == 0 {
				return specsRunError(err)
			}
			return answerSpecsRun(cmd, run.asJSON, report, report.Warnings, specsAuditText(report, run.VerifyCommand("--commit")), report.Outcome, err)
		},
	}
	run.addFlags(cmd)
	return cmd
}

func specsAuditText(report specs.AuditReport, verify string) string {
	report.Unmarked = nil // They are among the warnings.
	if len(report.Doubts) > 0 {
		return specsRunText(report.RunReport)
	} else if len(report.Features) == 0 {
		return fmt.Sprintf("Commit %.12s has no specs.\n", report.Commit)
	}
	var features strings.Builder
	matching := 0
	for _, f := range report.Features {
		fmt.Fprintf(&features, "%-8s  %s  vhash=%s\n", f.Status, plain.Line(f.Name), f.VHash)
		for _, reason := range f.Reasons {
			fmt.Fprintf(&features, "    %s\n", plain.Line(reason))
		}
		if f.WeaklyBound {
			features.WriteString(weaklyBoundLine)
		}
		if len(f.Manual) > 0 {
			fmt.Fprintf(&features, "    by a manual stamp: %s\n", plain.Line(plain.List(f.Manual)))
		}
		if f.Status == "MATCH" {
			matching++
		}
	}
	structural := ""
	if report.Quality != nil {
		structural = structuralText(*report.Quality)
	}
	closing := fmt.Sprintf("%d/%d features match at commit %.12s.\n", matching, len(report.Features), report.Commit)
	if matching < len(report.Features) {
		closing += "To issue and commit receipts: " + plain.Line(verify) + "\n"
	}
	return joinSome("\n", specsRunText(report.RunReport), features.String(), structural, closing)
}
