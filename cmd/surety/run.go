package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/plain"
)

func init() {
	register(newRunCommand)
	register(newSuperviseCommand)
}

var declaredFlags = []string{"manifest", "worktree", "detach", "reuse", "independent", "evidence", "progress"}

func newRunCommand() *cobra.Command {
	var one oneCommand
	var project gate.Project
	var opts gate.RunOptions
	var asJSON bool
	cmd := &cobra.Command{
		Use: `run [LABEL...] [--manifest FILE] [--worktree] [--detach] [--reuse] [--independent]
  surety run --cwd DIR --out-dir NEW --label LABEL (--expected-sha SHA | --source-only TEXT) -- ARGV`,
		Short: "Record the declared checks as attempts, or one command as a receipt",
		Example: `  surety run
  surety run unit --worktree
  surety run --cwd . --out-dir ../evidence/unit --label unit \
    --expected-sha "$(git rev-parse HEAD)" -- go test ./...`,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			asJSON, given := wantsJSON(cmd, asJSON), cmd.Flags().Changed
			if cmd.ArgsLenAtDash() < 0 && !slices.ContainsFunc(oneCommandFlags, given) {
				opts.Labels = args
				return runDeclared(cmd, project, opts, asJSON)
			}
			if cmd.ArgsLenAtDash() < 0 && !given("out-dir") {
				flag := oneCommandFlags[slices.IndexFunc(oneCommandFlags, given)]
				return runUsageError(cmd, asJSON, "invalid-arguments",
					fmt.Errorf("--%s goes with --out-dir and a command after --; a declared check has its settings in surety.yaml", flag))
			}
			if i := slices.IndexFunc(declaredFlags, given); i >= 0 {
				return runUsageError(cmd, asJSON, "invalid-arguments", fmt.Errorf("--%s is for declared checks, not for a command after --", declaredFlags[i]))
			}
			return one.run(cmd, args, asJSON)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&opts.Manifest, "manifest", "", "take the checks from this JSON `FILE`, not from surety.yaml")
	flags.BoolVar(&opts.Worktree, "worktree", false, "accept uncommitted changes, and bind the receipt to them")
	flags.BoolVar(&opts.Detach, "detach", false, "start the checks and print their handles; exit 3 while one runs")
	flags.BoolVar(&opts.Reuse, "reuse", false, "take an earlier pass where the check declares reuse and nothing differs")
	flags.BoolVar(&opts.Independent, "independent", false, "run afresh: neither join nor reuse, nor be joined or reused")
	addEvidenceFlag(cmd, &project)
	addProgressFlag(cmd)
	one.addFlags(cmd)
	flags.BoolVar(&asJSON, "json", false, "print JSON on a terminal too")
	flags.VarPF(&runHelp{cmd: cmd}, "help", "h", "help for run").NoOptDefVal = "true"
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return runUsageError(cmd, wantsJSON(cmd, asJSON), "invalid-arguments", err)
	})
	return cmd
}

// runHelp keeps `run --out-dir … tool -h`, with the -- forgotten, from printing help and exiting 0.
type runHelp struct {
	cmd   *cobra.Command
	asked bool
}

func (h *runHelp) Type() string   { return "bool" }
func (h *runHelp) String() string { return strconv.FormatBool(h.asked) }

func (h *runHelp) Set(string) error {
	if flags := h.cmd.Flags(); flags.NArg() > 0 && slices.ContainsFunc(oneCommandFlags, flags.Changed) {
		return errors.New("put -- before the command")
	}
	h.asked = true
	return nil
}

// wantsJSON is for run and verify, whose output existing scripts parse.
func wantsJSON(cmd *cobra.Command, asked bool) bool { return asked || !isTerminal(cmd.OutOrStdout()) }

func addEvidenceFlag(cmd *cobra.Command, project *gate.Project) {
	cmd.PersistentFlags().StringVar(&project.Evidence, "evidence", "",
		"the history's folder `DIR` (default $SURETY_EVIDENCE, else one in your state directory)")
}

func runDeclared(cmd *cobra.Command, project gate.Project, opts gate.RunOptions, asJSON bool) error {
	if cmd.Flags().Changed("manifest") && opts.Manifest == "" {
		return runUsageError(cmd, asJSON, "invalid-arguments", errors.New("--manifest takes a path"))
	}
	var err error
	if opts.Supervisor, err = supervisor(); err != nil {
		return err
	}
	report := cmd.ErrOrStderr()
	if !asJSON {
		report, opts.Stdout, opts.Stderr = cmd.OutOrStdout(), cmd.OutOrStdout(), cmd.ErrOrStderr()
	}
	told := ""
	opts.Progress = func(started gate.Started) {
		if started.NotReused != nil && told != started.Label {
			fmt.Fprintf(report, "%s: not reused: %s\n", started.Label, plain.Line(started.NotReused.Message))
		}
		if started.NotJoined != "" && told != started.Label {
			fmt.Fprintf(report, "%s: not joined: %s runs in a context that differs or cannot be read, so this attempt is independent\n", started.Label, started.NotJoined)
		}
		to, leaving := report, opts.Detach || told == started.Label
		if asJSON && started.Outcome == "running" && !started.Joined && !leaving {
			to = progressOf(cmd).w // No output follows for this line to head.
		}
		printStarted(to, started, leaving)
		told = started.Label
	}
	run, err := project.Run(cmd.Context(), opts)
	if usage, ok := errors.AsType[*gate.InputError](err); ok {
		return runUsageError(cmd, asJSON, usage.Reason, usage)
	} else if err != nil {
		return err
	}
	printWarnings(report, run.Warnings)
	if asJSON {
		if err := printJSON(cmd.OutOrStdout(), run); err != nil {
			return err
		}
	}
	return exitFor(run.Outcome, "pass", "fail")
}

// supervisor is the command that runs this program's own supervise.
func supervisor() ([]string, error) {
	self, err := os.Executable()
	return []string{self, "supervise"}, err
}

func newSuperviseCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "supervise",
		Short:  "Record one attempt for `surety run`",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// Where a write to a closed stdout would end the process, it is only an error here:
			// a detached attempt outlives its reader.
			signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
			return gate.Supervise(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
}
