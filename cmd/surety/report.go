package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/surety/surety/claims/page"
	"github.com/surety/surety/harness"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
)

func init() { register(newReportCommand) }

func newReportCommand() *cobra.Command {
	var out, against string
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Write the stored results as one HTML page",
		Long: `Report judges the stored results against the files as they are now, and writes report.html
beside them. The page needs no other file and no network.

It exits 0 once the page is written, whatever the verdict. To gate on that, use 'surety claims check'.`,
		Example: `  surety report
  surety report --out /tmp/tonight --against /tmp/last-night`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := refuseEmpty(cmd, "out", "against"); err != nil {
				return err
			}
			c, err := loadConfig()
			if err != nil {
				return err
			}
			stored, err := harness.Stored(cmd.Context(), c, out)
			if _, wrong := errors.AsType[harness.UsageError](err); wrong {
				return usageError(err)
			} else if err != nil {
				return err
			}
			var earlier *result.Run
			if against != "" {
				other, err := harness.Stored(cmd.Context(), c, against)
				if err != nil {
					return usageError(fmt.Errorf("--against: %w", err))
				}
				earlier = &other.Run
			}
			file, err := page.Write(filepath.Dir(stored.File), c, stored.Assessment, earlier)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%sReport: %s\n", closingLine(stored), plain.Line(shortPath(file)))
			return err
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "read results from `DIR` and write the page there (default .surety beside surety.yaml)")
	cmd.Flags().StringVar(&against, "against", "", "also show what changed since the results in `DIR`")
	return cmd
}
