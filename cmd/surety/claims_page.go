package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/surety/surety/harness"
	"github.com/surety/surety/internal/plain"
)

func newClaimsPageCommand() *cobra.Command {
	var toStdout bool
	cmd := &cobra.Command{
		Use:   "page",
		Short: "Write the assurance page, from config alone",
		Long: `Page writes the file that assurance.page names: each claim with its required evidence, bounds
and limits, and the exemptions and assumptions. It holds no status, so no run changes it.`,
		Example: `  surety claims page
  surety claims page --stdout`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			c, err := loadConfig()
			if err != nil {
				return err
			}
			if toStdout {
				_, err = io.WriteString(cmd.OutOrStdout(), harness.Page(c))
				return err
			}
			wrote, err := harness.WritePage(c)
			if err != nil {
				return blameUsage(err)
			}
			format := "%s is up to date\n"
			if wrote {
				format = "wrote %s\n"
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), format, plain.Line(c.Assurance.Page))
			return err
		},
	}
	cmd.Flags().BoolVar(&toStdout, "stdout", false, "print the page, and write no file")
	return cmd
}
