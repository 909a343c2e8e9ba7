package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/plain"
)

func init() { register(newAttemptsCommand) }

// cancelPatience covers a command that ignores SIGTERM, and the snapshot after it.
const cancelPatience = 30 * time.Second

type attemptsCommand struct {
	project gate.Project
	asJSON  bool
	timeout time.Duration
}

func newAttemptsCommand() *cobra.Command {
	a := &attemptsCommand{}
	cmd := &cobra.Command{Use: "attempts", Short: "The history of attempts, and the handles of running checks", Example: "  surety attempts list"}
	cmd.PersistentFlags().BoolVar(&a.asJSON, "json", false, "print JSON")
	addEvidenceFlag(cmd, &a.project)
	byHandle := func(name, short, exits string, run func(*cobra.Command, []string) error) *cobra.Command {
		return &cobra.Command{
			Use: name + " HANDLE", Short: short, Long: short + ".\n\n" + exits,
			Example: "  surety attempts " + name + " 9f2c4e1ab07d3c55-41d0a8e6b2f3", Args: oneArgument("one handle"), RunE: run,
		}
	}
	const asTheAttempt = "The exit code is the attempt's: 0 passed, 1 failed, 3 anything else."
	wait := byHandle("wait", "Wait until an attempt has ended", asTheAttempt, a.wait)
	wait.Flags().DurationVar(&a.timeout, "timeout", 0, "stop waiting after this long, such as 30s; the attempt runs on")
	cmd.AddCommand(&cobra.Command{
		Use: "list", Short: "Verify the whole history, and list it oldest first",
		Example: "  surety attempts list", Args: cobra.NoArgs, RunE: a.list,
	}, byHandle("show", "Show an attempt as it stands", asTheAttempt, a.show), wait,
		byHandle("cancel", "Stop a running attempt", "The exit code is 0 if it is then cancelled, and 3 if it had ended otherwise or still runs.", a.cancel),
		a.exportCommand(), a.importCommand())
	return cmd
}

func oneArgument(what string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) != 1 {
			return errors.New("give " + what)
		}
		return nil
	}
}

// gateError gives wrong usage its exit code.
func gateError(err error) error {
	if _, wrong := errors.AsType[*gate.InputError](err); wrong {
		return usageError(err)
	}
	return err
}

func (a *attemptsCommand) list(cmd *cobra.Command, _ []string) error {
	h, err := a.project.History(cmd.Context())
	if err != nil {
		return gateError(err)
	}
	if a.asJSON {
		err = printJSON(cmd.OutOrStdout(), h)
	} else {
		err = printHistory(cmd.OutOrStdout(), h)
	}
	for _, damage := range h.Damaged {
		fmt.Fprintln(cmd.ErrOrStderr(), "surety:", plain.Line(damage))
	}
	if err == nil && len(h.Damaged) > 0 {
		return fmt.Errorf("damaged chains are not listed; restore %s, or move it aside to start a new history", h.Evidence)
	}
	return err
}

func printHistory(w io.Writer, h gate.History) error {
	if len(h.Attempts)+len(h.Waivers)+len(h.Damaged) == 0 {
		fmt.Fprintln(w, "no attempts in", plain.Line(h.Evidence))
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, a := range h.Attempts {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", a.ID, plain.Line(a.Label), a.State, plain.Line(a.StartedAt), inputText(a.Input), attemptNotes(a))
	}
	for _, waiver := range h.Waivers {
		fmt.Fprintf(table, "%s on %s: %s\n", waiver.Label, inputText(waiver.Input), waiverText(waiver))
	}
	return table.Flush()
}

func (a *attemptsCommand) show(cmd *cobra.Command, args []string) error {
	attempt, err := a.project.Attempt(cmd.Context(), args[0])
	return a.answer(cmd, attempt, err, exitFor(attempt.State, "passed", "failed"))
}

func (a *attemptsCommand) wait(cmd *cobra.Command, args []string) error {
	ctx := cmd.Context()
	if a.timeout < 0 {
		return usageError(errors.New("--timeout cannot be negative"))
	} else if cmd.Flags().Changed("timeout") {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeout(ctx, a.timeout)
		defer stop()
	}
	var stdout, stderr io.Writer
	if !wantsJSON(cmd, a.asJSON) {
		stdout, stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
	}
	attempt, err := a.project.Wait(ctx, args[0], stdout, stderr)
	return a.answer(cmd, attempt, err, exitFor(attempt.State, "passed", "failed"))
}

func (a *attemptsCommand) cancel(cmd *cobra.Command, args []string) error {
	ctx, stop := context.WithTimeout(cmd.Context(), cancelPatience)
	defer stop()
	attempt, err := a.project.Cancel(ctx, args[0])
	return a.answer(cmd, attempt, err, exitFor(attempt.State, "cancelled", ""))
}

func (a *attemptsCommand) answer(cmd *cobra.Command, attempt gate.Attempt, err, exit error) error {
	if err != nil {
		return gateError(err)
	}
	w := cmd.OutOrStdout()
	if a.asJSON {
		return errors.Join(printJSON(w, attempt), exit)
	}
	printAttemptHeading(w, attempt)
	printAttemptDetails(w, "  ", attempt)
	fmt.Fprintf(w, "  time: %s\n", plain.Line(joinSome(" to ", attempt.StartedAt, attempt.EndedAt)))
	if attempt.ExitCode != nil {
		fmt.Fprintf(w, "  exit code: %d\n", *attempt.ExitCode)
	}
	for _, field := range attempt.GoBuild {
		fmt.Fprintln(w, " ", plain.Line(field.Name+" "+cmp.Or(field.Value, fmt.Sprintf("(keyed hash %.12s)", field.Hash))))
	}
	if attempt.Receipt != "" {
		fmt.Fprintf(w, "  receipt: %s\n", plain.Line(attempt.Receipt))
	}
	return exit
}
