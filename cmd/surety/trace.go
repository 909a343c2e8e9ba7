package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/signal"
	"slices"

	"github.com/spf13/cobra"

	"github.com/surety/surety/internal/value"
	"github.com/surety/surety/quint/itf"
)

func init() { register(newTraceCommand) }

func newTraceCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "trace FILE.itf.json",
		Short: "Validate a trace and print it step by step",
		Long: "Validate a trace from Quint or Apalache and print it step by step, with a * on each variable that changed.\n\n" +
			"Exits 1 if the file is malformed, and 3 if it is over a limit or is not one run of a model.",
		Example: "  surety trace .surety/traces/lease-5f1c0a9be2d4.itf.json\n  surety trace --json violation1.itf.json",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			// There is nothing to clear up, and neither reading nor printing would notice the context.
			signal.Reset()
			trace, err := itf.ReadFile(args[0])
			switch {
			case errors.Is(err, fs.ErrNotExist):
				return usageError(err)
			case errors.Is(err, itf.ErrMalformed):
				return &exitError{code: exitFinding, cause: err}
			case err != nil:
				return err
			case asJSON:
				return printTraceJSON(cmd.OutOrStdout(), trace)
			default:
				return printTrace(cmd.OutOrStdout(), trace)
			}
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON, with values in ITF")
	return cmd
}

// changedVars lists the variables that differ from the state before, which in state 0 is none.
func changedVars(trace *itf.Trace, state int) []string {
	before, after := trace.States[max(0, state-1)].Vars, trace.States[state].Vars
	return slices.DeleteFunc(slices.Clone(trace.Vars), func(name string) bool { return value.Equal(before[name], after[name]) })
}

func printTrace(to io.Writer, trace *itf.Trace) error {
	w := bufio.NewWriter(to)
	for i, state := range trace.States {
		fmt.Fprintf(w, "%d %s\n", i, value.Call(state.Action, state.Picks))
		changed := changedVars(trace, i)
		for _, name := range trace.Vars {
			mark := ' '
			if len(changed) > 0 && changed[0] == name {
				mark, changed = '*', changed[1:]
			}
			fmt.Fprintf(w, "  %c %s = %s\n", mark, value.QuoteName(name), state.Vars[name])
		}
	}
	return w.Flush()
}

func printTraceJSON(w io.Writer, trace *itf.Trace) error {
	type state struct {
		Index   int                  `json:"index"`
		Action  string               `json:"action"`
		Picks   map[string]itf.Value `json:"picks"`
		Changed []string             `json:"changed"`
		Vars    map[string]itf.Value `json:"vars"`
	}
	states := make([]state, len(trace.States))
	for i, s := range trace.States {
		states[i] = state{i, s.Action, s.Picks, changedVars(trace, i), s.Vars}
	}
	return printJSON(w, struct {
		Vars   []string `json:"vars"`
		States []state  `json:"states"`
	}{trace.Vars, states})
}
