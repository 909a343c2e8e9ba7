package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/surety/surety/claims/handoff"
	"github.com/surety/surety/internal/plain"
)

func newHandoffCheckCommand(opts *handoff.Options) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "check FILE",
		Short: "Hold a completion receipt against the evidence, writing nothing",
		Long: `Hold a completion receipt, in Markdown or JSON, against the evidence, writing nothing.

The exit code is 0 if the receipt is true to the evidence and itself favourable, 1 for
a finding, 2 if it is malformed, and 3 if it is not filled in or has too little evidence.`,
		Example: "  surety handoff check HANDOFF.md\n  surety handoff check receipt.json --base origin/main --policy policy.json --json",
		Args:    oneArgument("the file of one completion receipt"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := refuseEmpty(cmd, "base", "policy", "manifest"); err != nil {
				return err
			}
			report, err := handoff.Check(cmd.Context(), args[0], *opts)
			if err != nil {
				return handoffError(err)
			}
			if !asJSON {
				printHandoff(logged(cmd.OutOrStdout()), report)
			} else if err := printJSON(cmd.OutOrStdout(), report); err != nil {
				return err
			}
			return exitFor(string(report.Outcome), "pass", "finding")
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

// printHandoff groups the statements by status, and ends with those that decide.
func printHandoff(w io.Writer, r handoff.Report) {
	fmt.Fprintf(w, "changed files: %d, from %.12s (%s)\n", len(r.Changed), r.Base, r.BaseFrom)
	if len(r.Policies) == 0 {
		fmt.Fprintln(w, "policy: none")
	} else {
		fmt.Fprintln(w, "policy:", plain.List(r.Policies))
	}
	effects := map[string]int{}
	for _, group := range [][2]string{{"checked", "checked"}, {"authors-word", "the author's word"}, {"unsupported", "unsupported"}, {"contradicted", "contradicted"}} {
		heading := "\n" + group[1] + "\n"
		for _, s := range r.Statements {
			if string(s.Status) != group[0] {
				continue
			}
			place, effect := r.File, ""
			if s.Line > 0 {
				place = fmt.Sprintf("%s:%d", r.File, s.Line)
			}
			if effects[string(s.Effect)]++; s.Effect != "" {
				effect = "[" + string(s.Effect) + "]"
			}
			fmt.Fprintf(w, "%s  %s\n", heading, plain.Line(joinSome(" ", joinSome(": ", place, string(s.Field), s.Text), effect)))
			if heading = ""; s.Detail != "" {
				fmt.Fprintf(w, "      %s\n", plain.Line(s.Detail))
			}
		}
	}
	fmt.Fprintln(w)
	for _, text := range r.Unverified {
		fmt.Fprintln(w, "unverified:", plain.Line(text))
	}
	printWarnings(w, r.Warnings)
	if r.Outcome == "pass" {
		fmt.Fprintln(w, "pass: the receipt is favourable, and true to the evidence where it could be checked")
	} else {
		fmt.Fprintf(w, "%s: see the statements marked [finding] (%d) and [incomplete] (%d)\n", r.Outcome, effects["finding"], effects["incomplete"])
	}
}
