package main

import (
	"github.com/spf13/cobra"

	"github.com/surety/surety/harness"
)

func init() { register(newClaimsCommand) }

func newClaimsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "claims",
		Short:   "Work with the claims register",
		Example: "  surety claims check",
	}
	cmd.AddCommand(newClaimsCheckCommand(), newClaimsReviewCommand(), newClaimsPageCommand())
	return cmd
}

func newClaimsCheckCommand() *cobra.Command {
	var out string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Check the register, and compute each claim's status from stored results",
		Long: `Check judges the stored results against the config and the files as they are now, and holds
the rules, quotes, evidence paths and generated page to those files, also when there are no results.
It runs no test and writes nothing. Its exit codes are those of 'surety check'.`,
		Example: `  surety claims check
  surety claims check --out /tmp/nightly --json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := refuseEmpty(cmd, "out"); err != nil {
				return err
			}
			c, err := loadConfig()
			if err != nil {
				return err
			}
			report, err := harness.CheckClaims(cmd.Context(), c, harness.ClaimsOptions{Out: out})
			return answerCheck(cmd, report, err, asJSON)
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "read results from `DIR` (default .surety beside surety.yaml)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
