package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/plain"
)

func init() {
	register(newReadyCommand)
	register(newWaiveCommand)
}

func newReadyCommand() *cobra.Command {
	var project gate.Project
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "ready",
		Short: "Decide ready or blocked, for the input as it is now",
		Long: `Decide ready or blocked, for the input as it is now.

Ready means that there is a required check, and that each one's latest attempt
passed or is waived. The exit code is 0 for ready, 1 if a required check failed,
and 3 if it is blocked for any other reason.`,
		Example: "  surety run; surety ready",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			v, err := project.Ready(cmd.Context())
			if err != nil {
				return gateError(err)
			}
			if !asJSON {
				printVerdict(cmd.OutOrStdout(), v)
			} else if err := printJSON(cmd.OutOrStdout(), v); err != nil {
				return err
			}
			if v.Finding {
				return exitWith(exitFinding)
			}
			return exitFor(v.Outcome, "ready", "")
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	addEvidenceFlag(cmd, &project)
	return cmd
}

func printVerdict(w io.Writer, v gate.Verdict) {
	var blocking, next, rerun []string
	for _, check := range v.Checks {
		printStanding(w, check)
		if !check.Blocks {
			continue
		}
		blocking = append(blocking, check.Label)
		if i := slices.IndexFunc(check.Attempts, func(a gate.Attempt) bool { return a.State == "running" }); i >= 0 {
			next = append(next, "surety attempts wait "+check.Attempts[i].ID)
		} else if check.AfterFailure {
			next = append(next, "mend what made "+check.Label+" fail: the policy takes no pass on this input")
		} else if check.Message == "" {
			rerun = append(rerun, check.Label)
		}
	}
	printWarnings(w, v.Warnings)
	scope, flag := "", ""
	if v.Worktree {
		scope, flag = ", for this worktree's uncommitted changes and not for a commit", " --worktree"
	}
	switch {
	case len(blocking) > 0:
		fmt.Fprintf(w, "\n%s by %s%s\n", v.Outcome, plain.List(blocking), scope)
	case len(v.Reasons) > 0:
		fmt.Fprintf(w, "%s: %s; declare one under `checks` in surety.yaml\n", v.Outcome, strings.Join(v.Reasons, ", "))
	default:
		fmt.Fprintf(w, "\n%s%s\n", v.Outcome, scope)
	}
	if len(rerun) > 0 {
		next = append(next, "surety run "+strings.Join(rerun, " ")+flag)
	}
	for _, command := range next {
		fmt.Fprintln(w, "next:", command)
	}
}

func printStanding(w io.Writer, check gate.Standing) {
	notes := []string{inputText(check.Input), strings.Join(check.Reasons, ", ")}
	if !check.Required {
		notes = append(notes, "informational")
	}
	if check.AfterFailure {
		notes = append(notes, "after a failure on this input, whose cause is not known")
	}
	fmt.Fprintf(w, "%-8s %s on %s\n", check.Outcome, check.Label, joinSome("; ", notes...))
	const indent = "           "
	if check.Message != "" {
		fmt.Fprintln(w, indent+plain.Line(check.Message))
	}
	if len(check.RequiredTests) > 0 {
		fmt.Fprintln(w, indent+"required tests: "+plain.List(check.RequiredTests))
	}
	for i, a := range check.Attempts {
		fmt.Fprintln(w, indent+joinSome("; ", a.ID+" "+a.State, attemptNotes(a)))
		if i == len(check.Attempts)-1 || (check.AfterFailure && a.Outcome != "pass") {
			printAttemptDetails(w, indent+"  ", a)
		}
	}
	for _, waiver := range check.Waivers {
		text := waiverText(waiver)
		if check.Waiver == nil || *check.Waiver != waiver {
			text += " (not in force)"
		}
		fmt.Fprintln(w, indent+text)
	}
}

func newWaiveCommand() *cobra.Command {
	var project gate.Project
	var reason, author string
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "waive LABEL --reason TEXT",
		Short:   "Excuse one check on this input, until its next attempt",
		Example: `  surety waive e2e --reason "The staging cluster is down"`,
		Args:    oneArgument("the label of one check"),
		RunE: func(cmd *cobra.Command, args []string) error {
			waiver, err := project.Waive(cmd.Context(), args[0], reason, author)
			if err != nil {
				return gateError(err)
			} else if asJSON {
				return printJSON(cmd.OutOrStdout(), waiver)
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s on %s: %s\n", waiver.Label, inputText(waiver.Input), waiverText(waiver))
			return err
		},
	}
	cmd.Flags().StringVar(&reason, "reason", "", "why the change may go through without this check")
	cmd.Flags().StringVar(&author, "author", "", "who says so (default git's user.name, else your login name)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	addEvidenceFlag(cmd, &project)
	return cmd
}
