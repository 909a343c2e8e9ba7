package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/plain"
)

func init() { register(newVerifyCommand) }

func newVerifyCommand() *cobra.Command {
	var manifest string
	var asJSON bool
	var project gate.Project
	var signed signedFlags
	cmd := &cobra.Command{
		Use:   "verify [--manifest FILE | --verdict FILE --signers FILE --expected-sha SHA]",
		Short: "Judge receipts against the declared checks, or a signed verdict",
		Long: `Judge receipts against the declared checks, writing nothing.

The checks are a manifest's, or else the required ones in surety.yaml. Each is
judged by its resultFile, or else by its latest attempt. Waivers do not count.

With --verdict, judge what 'surety ready --sign' wrote. That needs no checkout.
The exit code is 0 only if one of the signers found that very commit ready.`,
		Example: "  surety verify\n  surety verify --manifest ../evidence/manifest.json\n" +
			"  surety verify --verdict verdict.json --signers ci.pub --expected-sha \"$SHA\"",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			out, asJSON := cmd.OutOrStdout(), wantsJSON(cmd, asJSON)
			if cmd.Flags().Changed("verdict") {
				return signed.verify(out, asJSON)
			}
			if cmd.Flags().Changed("manifest") && manifest == "" {
				return usageError(errors.New("--manifest takes a path"))
			}
			v, err := project.Verify(cmd.Context(), manifest)
			if err != nil {
				return manifestError(out, asJSON, err)
			}
			if asJSON {
				err = printJSON(out, v)
			} else {
				err = printVerification(out, v)
			}
			if err != nil {
				return err
			}
			return exitFor(v.Outcome, "verified", "rejected")
		},
	}
	cmd.Flags().StringVar(&manifest, "manifest", "", "the JSON `FILE` that declares the checks")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON on a terminal too")
	addEvidenceFlag(cmd, &project)
	signed.add(cmd)
	return cmd
}

func manifestError(out io.Writer, asJSON bool, err error) error {
	invalid, ok := errors.AsType[*gate.InputError](err)
	if !ok {
		return err
	}
	if asJSON {
		_ = printJSON(out, struct {
			Outcome    string `json:"outcome"`
			Reason     string `json:"reason"`
			CheckIndex *int   `json:"checkIndex"`
		}{"manifest-invalid", invalid.Reason, invalid.CheckIndex})
	}
	return usageError(invalid)
}

func printVerification(out io.Writer, v gate.Verification) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, check := range v.Checks {
		if check.Worktree {
			check.Label += " (worktree)"
		}
		if check.Imported {
			check.Label += " (imported)"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", check.Status, check.Label, plain.Line(strings.Join(check.Reasons, ", ")))
	}
	fmt.Fprintf(table, "\n%s\n", joinSome(": ", v.Outcome, strings.Join(v.Reasons, ", ")))
	return table.Flush()
}
