package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/surety/surety/harness"
	"github.com/surety/surety/internal/plain"
)

func init() { register(newMergeCommand) }

func newMergeCommand() *cobra.Command {
	var options harness.MergeOptions
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "merge DIR...",
		Short: "Join the shards of one check",
		Long: `Merge joins the output folders of 'surety check --shard I/N' into the results and claims of one run.
Run it in a checkout of the tree that the shards ran on. Its exit codes are those of 'surety check'.

A missing shard's work is inconclusive. A repeated shard, or one from another tree or plan, is refused.`,
		Example: "  surety merge /tmp/shards/* --out /tmp/nightly",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := refuseEmpty(cmd, "out"); err != nil {
				return err
			}
			c, err := loadConfig()
			if err != nil {
				return err
			}
			stderr := cmd.ErrOrStderr()
			options.Folders, options.Waiting = args, sayWaiting(stderr)
			options.Empty = func(folder string) { fmt.Fprintf(stderr, "surety: %s holds no results\n", plain.Line(folder)) }
			report, err := harness.Merge(cmd.Context(), c, options)
			return answerCheck(cmd, report, err, asJSON)
		},
	}
	cmd.Flags().StringVar(&options.Out, "out", "", "write results to `DIR` (default .surety beside surety.yaml)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
