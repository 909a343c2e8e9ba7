package main

import (
	"errors"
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
	var opts gate.SignOptions
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "ready [--policy-from REV] [--sign KEY [--out FILE]]",
		Short: "Decide ready or blocked, for the input as it is now",
		Long: `Decide ready or blocked, for the input as it is now.

Ready means that there is a required check, and that each one's latest attempt
passed or is waived. The exit code is 0 for ready, 1 if a required check failed,
and 3 if it is blocked for any other reason.

With --policy-from, a change that removes or alters a check that REV requires is
blocked, with exit 1. With --sign, the verdict is also written as an envelope
for 'surety verify --verdict'; unless it is about one commit, that is exit 3.`,
		Example: "  surety run; surety ready\n  surety ready --policy-from origin/main --sign ../key --out ../verdict.json",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			v, out, err := decideReady(cmd, project, opts)
			if err != nil {
				return gateError(err)
			}
			if !asJSON {
				printVerdict(out, v)
			} else if err := printJSON(out, v); err != nil {
				return err
			}
			if v.Finding {
				return exitWith(exitFinding)
			}
			return exitFor(v.Outcome, "ready", "")
		},
	}
	cmd.Flags().StringVar(&opts.PolicyFrom, "policy-from", "", "also hold the change to the required checks and the policy of `REV`")
	cmd.Flags().StringVar(&opts.Key, "sign", "", "sign the verdict with the OpenSSH ed25519 private key in the file `KEY`")
	cmd.Flags().StringVar(&opts.Out, "out", "", "write the signed verdict to `FILE` (default stdout, with all else on stderr)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	addEvidenceFlag(cmd, &project)
	return cmd
}

// decideReady returns the verdict, and where to print it.
func decideReady(cmd *cobra.Command, project gate.Project, opts gate.SignOptions) (gate.Verdict, io.Writer, error) {
	// An unset variable in a workflow must not turn a guard off.
	for _, name := range []string{"policy-from", "sign", "out"} {
		if flag := cmd.Flag(name); flag.Changed && flag.Value.String() == "" {
			return gate.Verdict{}, nil, usageError(fmt.Errorf("--%s is empty", name))
		}
	}
	switch {
	case opts.Key == "" && opts.Out != "":
		return gate.Verdict{}, nil, usageError(errors.New("--out goes with --sign"))
	case opts.Key == "":
		v, err := project.Ready(cmd.Context(), opts.ReadyOptions)
		return v, cmd.OutOrStdout(), err
	}
	v, envelope, err := project.Sign(cmd.Context(), opts)
	if err != nil || opts.Out != "" {
		return v, cmd.OutOrStdout(), err
	}
	_, err = cmd.OutOrStdout().Write(envelope)
	return v, cmd.ErrOrStderr(), err
}

func printVerdict(w io.Writer, v gate.Verdict) {
	var blocking, changed, hidden, next, rerun []string
	if v.PolicyFrom != "" {
		fmt.Fprintln(w, "policy from commit", v.PolicyFrom)
	}
	for _, check := range v.Checks {
		printStanding(w, check)
		if !check.Blocks {
			continue
		}
		blocking = append(blocking, check.Label)
		if v.PolicyFrom != "" && slices.Contains(check.Reasons, "waiver-not-allowed") {
			fmt.Fprintln(w, standingIndent+"a waiver counts only if that commit's policy says `waivers: allow`, and the change does not block it")
		}
		if slices.Equal(check.Differs, []string{"outputs of other checks"}) {
			hidden = append(hidden, check.Label)
		} else if check.Outcome == "changed" {
			changed = append(changed, check.Label)
		} else if i := slices.IndexFunc(check.Attempts, func(a gate.Attempt) bool { return a.State == "running" }); i >= 0 {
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
	case len(v.Reasons) > 0 && v.PolicyFrom != "":
		fmt.Fprintf(w, "\n%s: %s in that commit; the owner of the branch rule has to let the first one through\n", v.Outcome, strings.Join(v.Reasons, ", "))
	case len(v.Reasons) > 0:
		fmt.Fprintf(w, "%s: %s; declare one under `checks` in surety.yaml\n", v.Outcome, strings.Join(v.Reasons, ", "))
	default:
		fmt.Fprintf(w, "\n%s%s\n", v.Outcome, scope)
	}
	const orElse = "; otherwise the owner of the branch rule has to let this change through"
	if len(changed) > 0 {
		next = append(next, "declare "+plain.List(changed)+" as that commit does, or merge that commit if this branch is behind it"+orElse)
	}
	if len(hidden) > 0 {
		next = append(next, "narrow the new `outputs` and `reports` until they hide no tracked file from "+plain.List(hidden)+orElse)
	}
	if len(rerun) > 0 {
		next = append(next, "surety run "+strings.Join(rerun, " ")+flag)
	}
	for _, command := range next {
		fmt.Fprintln(w, "next:", command)
	}
}

const standingIndent = "           "

func printStanding(w io.Writer, check gate.Standing) {
	notes := []string{inputText(check.Input), plain.Line(strings.Join(check.Reasons, ", "))}
	if !check.Required {
		notes = append(notes, "informational")
	}
	if check.AfterFailure {
		notes = append(notes, "after a failure on this input, whose cause is not known")
	}
	fmt.Fprintf(w, "%-8s %s on %s\n", check.Outcome, check.Label, joinSome("; ", notes...))
	const indent = standingIndent
	if len(check.Differs) > 0 {
		fmt.Fprintln(w, indent+"differs in: "+strings.Join(check.Differs, ", "))
	}
	if check.Message != "" {
		fmt.Fprintln(w, indent+plain.Line(check.Message))
	}
	if len(check.RequiredTests) > 0 {
		fmt.Fprintln(w, indent+"required tests: "+plain.List(check.RequiredTests))
	}
	unordered := slices.ContainsFunc(check.Attempts, func(a gate.Attempt) bool { return a.Imported })
	for i, a := range check.Attempts {
		fmt.Fprintln(w, indent+joinSome("; ", a.ID+" "+a.State, attemptNotes(a)))
		if i == len(check.Attempts)-1 || ((check.AfterFailure || unordered) && a.Outcome != "pass") {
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
