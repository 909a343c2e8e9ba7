package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint"
)

func init() { register(newExploreCommand) }

func newExploreCommand() *cobra.Command {
	var options quint.ExploreOptions
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "explore FILE.qnt",
		Short: "Visit every reachable state of a Quint model",
		Long: `Explore visits every reachable state of a model, and gives a shortest counterexample for each
violated invariant. The main module's own invariant and observation definitions are always checked.
It needs no surety.yaml.

It exits 1 if an invariant is violated, a witness is never reached, or the model does not typecheck.
Otherwise it exits 3 if the search reached a limit, met an error, or could take no step.`,
		Example: `  surety explore lease.qnt --main lease_small --invariant writesOrdered
  surety explore lease.qnt --main lease_small --step stepUnfenced --invariant writesOrdered --json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := refuseEmpty(cmd, "main", "init", "step", "invariant", "witness"); err != nil {
				return err
			}
			if options.MaxStates < 1 || options.MaxMemoryMiB < 1 {
				return usageError(errors.New("--max-states and --max-memory must be at least 1"))
			}
			update, finish := progressOf(cmd).status(time.Now)
			options.Progress = func(states, transitions, depth, queued int) {
				update("%d states, %d transitions, depth %d, %d queued", states, transitions, depth, queued)
			}
			found, err := quint.Explore(cmd.Context(), args[0], options)
			finish()
			return answerExplore(cmd.OutOrStdout(), found, err, asJSON)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Main, "main", "", "the `MODULE` to run (default the only one, or the one named like the file)")
	flags.StringVar(&options.Init, "init", "init", "the `ACTION` that gives the initial states")
	flags.StringVar(&options.Step, "step", "step", "the `ACTION` that gives the transitions")
	flags.StringSliceVar(&options.Invariants, "invariant", nil, "require the definition `NAME` to be true in every state")
	flags.StringSliceVar(&options.Witnesses, "witness", nil, "require the definition `NAME` to be true in some state")
	flags.IntVar(&options.MaxStates, "max-states", config.DefaultMaxStates, "give up past `N` states")
	flags.IntVar(&options.MaxMemoryMiB, "max-memory", config.DefaultMaxMemoryMiB, "give up past this many `MiB` of heap")
	flags.BoolVar(&options.AscendingFolds, "ascending-folds", false, "fold sets upwards, even where another order would give another result")
	flags.BoolVar(&asJSON, "json", false, "print JSON")
	addProgressFlag(cmd)
	return cmd
}

func answerExplore(w io.Writer, found quint.Exploration, err error, asJSON bool) error {
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, quint.ErrUnknownName):
		return usageError(err)
	case err != nil:
		found.Reason = plain.Line(err.Error())
		if errors.Is(err, quint.ErrInvalidModel) {
			found.Outcome = result.Fail
		}
	}
	if asJSON {
		err = printJSON(w, found)
	} else {
		_, err = io.WriteString(w, exploreText(found))
	}
	if err != nil && found.Outcome != result.Fail {
		return err
	}
	return exitFor(found.Outcome.String(), result.Pass.String(), result.Fail.String())
}

func exploreText(found quint.Exploration) string {
	var b strings.Builder
	for _, p := range found.Problems {
		if p.Detail == "" && p.Reason == found.Reason {
			continue
		}
		heading := plain.Line(p.Reason)
		if len(found.Problems) == 1 && p.Reason == found.Reason {
			heading = "a shortest path:" // The last line gives the reason.
		}
		fmt.Fprintln(&b, heading)
		if p.Detail != "" {
			fmt.Fprintf(&b, "    %s\n  trace: %s\n", strings.ReplaceAll(p.Detail, "\n", "\n    "), plain.Line(shortPath(p.Trace)))
		}
		b.WriteString("\n")
	}
	if found.States > 0 {
		fmt.Fprintf(&b, "%d states, %d transitions, depth %d", found.States, found.Transitions, found.Depth)
		if !found.Complete {
			b.WriteString(" (stopped early)")
		}
		b.WriteString("\n")
	}
	for _, list := range []struct {
		title string
		names []string
	}{
		{"holding", found.Holding}, {"reached", found.Reached},
		{"never reached", found.Unreached}, {"undecided", found.Undecided}, {"never enabled", found.NeverEnabled},
	} {
		if len(list.names) > 0 {
			fmt.Fprintf(&b, "%s: %s\n", list.title, plain.Line(strings.Join(list.names, ", ")))
		}
	}
	reason := found.Reason
	if found.Outcome == result.Pass {
		reason = "every invariant holds in every reachable state"
		if len(found.Holding) == 0 {
			reason = "every state was visited, but no invariant was checked: name one with --invariant"
		}
	}
	fmt.Fprintf(&b, "%s: %s\n", strings.ToUpper(found.Outcome.String()), plain.Line(reason))
	return b.String()
}
