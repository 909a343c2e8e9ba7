package main

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/plain"
)

// oneCommand is the flags of `run … -- ARGV`.
type oneCommand struct {
	gate.Command
	expectedSHA, sourceOnly, timeout string
}

var oneCommandFlags = []string{"cwd", "out-dir", "label", "expected-sha", "source-only", "timeout", "allow-rewrite", "allow-daemons"}

func (one *oneCommand) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&one.Cwd, "cwd", "", "run the command in `DIR`")
	flags.StringVar(&one.OutDir, "out-dir", "", "write the logs and the receipt to the folder `NEW`, outside the input")
	flags.StringVar(&one.Label, "label", "", "the check's `LABEL`")
	flags.StringVar(&one.expectedSHA, "expected-sha", "", "the full `SHA` of the commit that the checkout must hold, unchanged")
	flags.StringVar(&one.sourceOnly, "source-only", "", "bind the files below --cwd as they are, described by `TEXT`")
	flags.StringVar(&one.timeout, "timeout", "900", "end the command after `SECONDS`, at most 86400")
	flags.StringArrayVar(&one.AllowRewrite, "allow-rewrite", nil, "let the command write files that match `GLOB`, if they end identical")
	flags.BoolVar(&one.AllowDaemons, "allow-daemons", false, "let descendants outside the process group live on")
}

func (one *oneCommand) run(cmd *cobra.Command, args []string, asJSON bool) error {
	if len(args) > 0 && cmd.ArgsLenAtDash() != 0 {
		return runUsageError(cmd, asJSON, "invalid-arguments", errors.New("put -- before the command"))
	}
	if !cmd.Flags().Changed("label") {
		return runUsageError(cmd, asJSON, "invalid-arguments", errors.New("--label is required"))
	}
	one.Argv = args
	if cmd.Flags().Changed("expected-sha") {
		one.ExpectedSHA = &one.expectedSHA
	}
	if cmd.Flags().Changed("source-only") {
		one.SourceOnly = &one.sourceOnly
	}
	// Anything but a number that fits leaves the timeout zero, which the gate refuses.
	if seconds, err := strconv.ParseFloat(one.timeout, 64); err == nil && seconds > 0 && seconds < 1e9 {
		one.Timeout = time.Duration(seconds * float64(time.Second))
	}
	if !asJSON {
		one.Stdout, one.Stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
	}
	recorded, err := gate.Record(cmd.Context(), one.Command)
	if usage, ok := errors.AsType[*gate.InputError](err); ok {
		return runUsageError(cmd, asJSON, usage.Reason, usage)
	} else if err != nil {
		return err
	}
	for _, line := range recorded.Explanations {
		fmt.Fprintln(cmd.ErrOrStderr(), "surety:", line)
	}
	if !asJSON {
		fmt.Fprintf(cmd.OutOrStdout(), "%s: %s (%s)\n", one.Label, recorded.Outcome, plain.Line(recorded.OutDir))
	} else if err := printJSON(cmd.OutOrStdout(), recorded); err != nil {
		return err
	}
	return exitFor(recorded.Outcome, "pass", "fail")
}

func runUsageError(cmd *cobra.Command, asJSON bool, reason string, cause error) error {
	if !asJSON {
		return usageError(cause)
	}
	_ = printJSON(cmd.ErrOrStderr(), struct {
		Outcome string   `json:"outcome"`
		Reasons []string `json:"reasons"`
		Message string   `json:"message"`
	}{"usage-error", []string{reason}, cause.Error()})
	return exitWith(exitUsage)
}
