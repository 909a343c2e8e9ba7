package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/surety/surety/harness"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
)

func init() { register(newCheckCommand) }

func newCheckCommand() *cobra.Command {
	var options harness.Options
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Check the models, replay them, try the mutants and compute the claims",
		Long: `Check runs what surety.yaml declares, stores the results, and computes each claim's status.

It exits 1 if a result failed or the register has a fault. Otherwise it exits 3 if a result is
missing, inconclusive or stale, if a claim is incomplete, or if nothing ran.`,
		Example: `  surety check
  surety check --model lease --only replay
  surety check --claim writes-ordered
  surety check --only mutant:stale-token-accepted
  surety check --profile nightly --seed 7 --out /tmp/nightly --json
  surety check --profile nightly --seed 7 --shard 1/3 --budget 30m --out /tmp/shards/1`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := refuseEmpty(cmd, "profile", "seed", "out", "only", "model", "claim", "shard"); err != nil {
				return err
			}
			if cmd.Flags().Changed("budget") && options.Budget <= 0 {
				return usageError(errors.New("--budget must be above zero"))
			}
			c, err := loadConfig()
			if err != nil {
				return err
			}
			stderr := cmd.ErrOrStderr()
			if options.Supervisor, err = supervisor(); err != nil {
				return err
			}
			options.Waiting = sayWaiting(stderr)
			options.Seeded = func(seed string) { fmt.Fprintf(stderr, "surety: the seed of this run is %s\n", seed) }
			var finish func()
			options.Progress, finish = progressOf(cmd).results()
			report, err := harness.Check(cmd.Context(), c, options)
			finish()
			return answerCheck(cmd, report, err, asJSON)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Profile, "profile", config.ProfileCI, "the `PROFILE` whose bounds and claims apply: ci or nightly")
	flags.StringSliceVar(&options.Selection.Only, "only", nil, fmt.Sprintf("run only each `KIND` or result id; the kinds are %v", result.Kinds()))
	flags.StringSliceVar(&options.Selection.Models, "model", nil, "run only the model `NAME`, its replay and the mutants that this replay kills")
	flags.StringSliceVar(&options.Selection.Claims, "claim", nil, "run only what the claim `ID` needs")
	flags.StringVar(&options.Seed, "seed", "", "derive all sampling from `SEED` (default "+config.DefaultSeed+", and a fresh one in the nightly profile)")
	flags.StringVar(&options.Shard, "shard", "", "run only the share `I/N` of the work, with I from 1; surety merge joins the shards")
	flags.DurationVar(&options.Budget, "budget", 0, "cut off, as inconclusive, the work that is left after this `TIME` (default nightly.budget at night, else none)")
	flags.StringVar(&options.Out, "out", "", "write results to `DIR` (default .surety beside surety.yaml)")
	flags.BoolVar(&asJSON, "json", false, "print JSON")
	addProgressFlag(cmd)
	return cmd
}

func sayWaiting(w io.Writer) func(folder string) {
	return func(folder string) {
		fmt.Fprintf(w, "surety: waiting for another check to leave %s\n", plain.Line(folder))
	}
}

// refuseEmpty keeps an unset shell variable from quietly standing for the default.
func refuseEmpty(cmd *cobra.Command, names ...string) error {
	for _, name := range names {
		flag := cmd.Flags().Lookup(name)
		if value := flag.Value.String(); flag.Changed && (value == "" || value == "[]") {
			return usageError(fmt.Errorf("--%s is empty", name))
		}
	}
	return nil
}

// loadConfig loads the config of the module that holds the working directory.
func loadConfig() (*config.Config, error) {
	root, err := config.Find(".")
	if err != nil {
		return nil, usageError(err)
	}
	c, err := config.Load(root)
	if err != nil {
		annotateConfig(os.Stderr, err)
		return nil, usageError(err)
	}
	return c, nil
}

// answerCheck prints a report and turns it into the exit code.
func answerCheck(cmd *cobra.Command, report harness.Report, err error, asJSON bool) error {
	if err != nil {
		return blameUsage(err)
	}
	defer tellActions(cmd.ErrOrStderr(), report)
	if asJSON {
		err = printJSON(logged(cmd.OutOrStdout()), report)
	} else {
		_, err = io.WriteString(logged(cmd.OutOrStdout()), checkText(report))
	}
	switch {
	case report.Outcome == result.Fail:
		return exitWith(exitFinding)
	case err != nil:
		return err
	case report.Outcome == result.Pass:
		return nil
	}
	return exitWith(exitIncomplete)
}
