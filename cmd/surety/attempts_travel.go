package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/plain"
)

func (a *attemptsCommand) exportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "export FILE",
		Short: "Write the whole history as one file, for another to import",
		Long: `Write the whole history as one file, for another to import.

FILE holds every attempt, failed ones too, with its receipt and logs. It must be
outside the input. The exit code is 0 whatever the attempts say, and 3 if the
history is damaged.`,
		Example: "  surety run; surety attempts export ../unit.zip",
		Args:    oneArgument("one file to write"),
		RunE: func(cmd *cobra.Command, args []string) error {
			t, err := a.project.Export(cmd.Context(), args[0])
			return a.transferred(cmd, t, err, fmt.Sprintf("exported to %s; attempts: %d", args[0], t.Attempts))
		},
	}
}

func (a *attemptsCommand) importCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "import FILE...",
		Short: "Add the attempts that other histories exported",
		Long: `Add the attempts that other histories exported.

Every FILE is checked in full first: if one is not whole, the exit code is 2 and
nothing is added. Importing a file again changes nothing. Attempts from
different histories have no order, so a check blocks if they disagree.`,
		Example: "  surety attempts import ../bundles/*.zip && surety ready",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("give the files that `surety attempts export` wrote")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			t, err := a.project.Import(cmd.Context(), args...)
			return a.transferred(cmd, t, err, fmt.Sprintf("imported into %s; new attempts: %d", t.Evidence, t.Attempts))
		},
	}
}

func (a *attemptsCommand) transferred(cmd *cobra.Command, t gate.Transfer, err error, summary string) error {
	if err != nil {
		return gateError(err)
	}
	printWarnings(cmd.ErrOrStderr(), t.Warnings)
	if a.asJSON {
		return printJSON(cmd.OutOrStdout(), t)
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), plain.Line(summary))
	return err
}
