package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surety/surety/claims/specs"
	"github.com/surety/surety/internal/plain"
)

func init() { registerSpecs(newSpecsStampCommand) }

func newSpecsStampCommand() *cobra.Command {
	var andCommit, asJSON bool
	cmd := &cobra.Command{
		Use:   "stamp FEATURE PROOF-N",
		Short: "Record that you carried out a proof by hand",
		Long: `Stamp ends the proof's line with your git address, today's date and HEAD. The stamp proves the
proof's rules until a file in the feature's Scope changes or one of those rules is reworded. It
never outweighs a failing test.

Exit codes: 0 stamped, 2 no such feature or proof, or a spec is invalid, 3 refused, as the stamp
would be stale at once.`,
		Example: `  surety specs stamp login PROOF-3
  surety specs stamp login PROOF-3 --commit`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			report, err := specs.Stamp(cmd.Context(), ".", args[0], args[1], andCommit)
			if err != nil {
				return specsError(err)
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), report)
			}
			ending := "Nothing was committed."
			if report.Commit != "" {
				ending = fmt.Sprintf("Committed as %.12s.", report.Commit)
			}
			_, err = fmt.Fprintf(logged(cmd.OutOrStdout()), "Stamped %s (%s) at %s:%d: %s\n%s\n",
				args[1], strings.Join(report.Rules, ", "), plain.Line(report.File), report.Line, plain.Line(report.Stamp), ending)
			return err
		},
	}
	cmd.Flags().BoolVar(&andCommit, "commit", false, "commit the spec, and nothing else")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}
