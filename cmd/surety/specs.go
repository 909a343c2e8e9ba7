package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/surety/surety/claims/specs"
	"github.com/surety/surety/internal/plain"
)

func init() { register(newSpecsCommand) }

var specsCommands []func() *cobra.Command

// registerSpecs adds a subcommand of specs. Each one's file calls it from init.
func registerSpecs(build func() *cobra.Command) { specsCommands = append(specsCommands, build) }

func newSpecsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "specs",
		Short: "Hold the rules in specs/ against the tests that prove them",
		Long: `Specs reads the Markdown files below specs/, with the proof files and receipts beside them.
It works from any folder of the project, and needs no surety.yaml.`,
		Example: "  surety specs status",
	}
	for _, build := range specsCommands {
		cmd.AddCommand(build())
	}
	return cmd
}

// specsError gives invalid input its exit code. Any other error is incomplete.
func specsError(err error) error {
	if specs.Invalid(err) {
		return usageError(err)
	}
	return err
}

func printSpecsWarnings(cmd *cobra.Command, warnings []specs.Warning) {
	for _, warning := range warnings {
		fmt.Fprintln(logged(cmd.ErrOrStderr()), "warning:", plain.Line(warning.String()))
	}
}
