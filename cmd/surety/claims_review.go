package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/harness"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/guide"
	"github.com/surety/surety/internal/plain"
)

func newClaimsReviewCommand() *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "review [RULE...]",
		Short: "Show each changed guideline with its claims, and record its new digest",
		Long: `Review shows each guideline whose text is not the one that its rule pins, with the rule's claims
or exemption, and records the new digest. Nothing else in the config changes.

It then lists the register's findings that remain, and exits 1 if there are any.`,
		Example: `  surety claims review --dry-run
  surety claims review exact-success`,
		RunE: func(cmd *cobra.Command, rules []string) error {
			c, err := loadConfig()
			if err != nil {
				return err
			}
			out, shown := cmd.OutOrStdout(), 0
			left, err := harness.Review(cmd.Context(), c, rules, func(change claims.Change) bool {
				shown++
				_, err := io.WriteString(out, changeText(c, change))
				return err == nil && !dryRun // What was not shown is not reviewed.
			})
			if err != nil {
				return blameUsage(err)
			}
			verb := "recorded"
			if dryRun {
				verb = "to record"
			}
			if _, err := fmt.Fprintf(out, "%sDigests %s: %d. Findings left: %d.\n", findingSection(left), verb, shown, len(left)); err != nil || len(left) == 0 {
				return err
			}
			return exitWith(exitFinding)
		},
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show, and record nothing")
	return cmd
}

func changeText(c *config.Config, change claims.Change) string {
	var b strings.Builder
	line := func(indent int, format string, args ...any) {
		fmt.Fprintf(&b, "%*s%s\n", indent, "", plain.Line(guide.Normalize(fmt.Sprintf(format, args...))))
	}
	rule := change.Rule
	line(0, "CHANGED %s:%d, rule %s (%s)", rule.Guide, change.Guideline.Line, rule.ID, rule.Pos)
	line(4, "%s", change.Guideline.Text)
	if rule.Exempt != "" {
		line(2, "exempt: %s", rule.Exempt)
	}
	for _, id := range rule.Claims {
		claim, _ := c.Claim(id)
		line(2, "claim %s (%s): %s", id, claim.Pos, claim.Statement)
		for _, source := range claim.Sources {
			if source.File == rule.Guide {
				line(4, "quotes: %s", source.Quote)
			}
		}
		for _, limit := range claim.NotVerified {
			line(4, "not verified: %s", limit)
		}
	}
	line(2, "digest: %s", change.Guideline.Digest())
	return b.String() + "\n"
}

func findingSection(findings []claims.Finding) string {
	var b strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&b, "%s\n", plain.Line(f.String()))
	}
	return b.String()
}

// blameUsage gives an error of the harness its exit code.
func blameUsage(err error) error {
	if _, wrong := errors.AsType[harness.UsageError](err); wrong {
		return usageError(err)
	}
	return err
}
