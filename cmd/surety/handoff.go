package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/claims/handoff"
	"github.com/surety/surety/harness"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
)

func init() { register(newHandoffCommand) }

func newHandoffCommand() *cobra.Command {
	opts := handoff.Options{Register: registeredClaims}
	cmd := &cobra.Command{
		Use:     "handoff",
		Short:   "Write a completion receipt from the facts, or hold one against the evidence",
		Example: "  surety handoff new --out HANDOFF.md\n  surety handoff check HANDOFF.md",
	}
	flags := cmd.PersistentFlags()
	flags.StringVar(&opts.Base, "base", "", "the `REV` that the change starts from (default: the receipt's, else where the branch forked, else the last change)")
	flags.StringVar(&opts.Policy, "policy", "", "a policy `FILE` to enforce, beside a handoff-policy.json at the top of the checkout")
	flags.StringVar(&opts.Manifest, "manifest", "", "a manifest `FILE` whose checks count too")
	addEvidenceFlag(cmd, &opts.Project)
	cmd.AddCommand(newHandoffNewCommand(&opts), newHandoffCheckCommand(&opts))
	return cmd
}

// registeredClaims is called once the gate has found the config valid, or absent.
func registeredClaims(ctx context.Context, without string) (claims.Assessment, error) {
	root, err := config.Find(".")
	if errors.Is(err, config.ErrNotFound) {
		return claims.Assessment{}, nil
	} else if err != nil {
		return claims.Assessment{}, err
	}
	c, err := config.Load(root)
	if err != nil || len(c.Claims) == 0 {
		return claims.Assessment{}, err
	}
	report, err := harness.CheckClaims(ctx, c, harness.ClaimsOptions{Without: without})
	return report.Assessment, err
}

func handoffError(err error) error {
	if _, wrong := errors.AsType[handoff.UsageError](err); wrong {
		return usageError(err)
	}
	return err
}

func newHandoffNewCommand(opts *handoff.Options) *cobra.Command {
	var to handoff.Target
	var by handoff.Judgement
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "new",
		Short: "Write a completion receipt from the diff, the checks and the register",
		Long: `Write a completion receipt from the diff, the checks and the register.

You give only judgement, with the flags or by filling in the file. The exit code
is 0 once the receipt is written, whatever it says: 'surety handoff check' judges it.`,
		Example: `  surety handoff new --base main --out HANDOFF.md
  surety handoff new --json --scope store/ --risk low --confidence high --finding 'low: store/lease.go:40 retries for ever'`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := refuseEmpty(cmd, "base", "policy", "manifest", "out", "risk", "confidence"); err != nil {
				return err
			}
			if named := cmd.Flags().Changed("format"); asJSON && named && to.Format == "markdown" {
				return usageError(errors.New("--json and --format markdown exclude each other"))
			} else if !named && (asJSON || strings.HasSuffix(strings.ToLower(to.File), ".json")) {
				to.Format = "json"
			}
			to.Redirect, _ = os.Stdout.Stat()
			written, err := handoff.New(cmd.Context(), to, by, *opts)
			if err != nil {
				return handoffError(err)
			}
			for _, note := range written.Notes {
				fmt.Fprintln(logged(cmd.ErrOrStderr()), "surety:", plain.Line(note))
			}
			if to.File == "" {
				_, err = cmd.OutOrStdout().Write(written.Text)
			} else {
				fmt.Fprintln(logged(cmd.ErrOrStderr()), "next:", plain.Line(plain.Command(checkAgain(to.File, *opts)...)))
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&to.Format, "format", "markdown", "the `FORM`: markdown, v1, v2, audit, or json, which is v2 with a policy and v1 without")
	flags.BoolVar(&asJSON, "json", false, "the same as --format json")
	flags.StringVar(&to.File, "out", "", "write to `FILE`, which must not exist, and not to stdout")
	flags.StringArrayVar(&by.Accepted, "scope", nil, "a `PATH` or glob that you accept as the scope; repeatable, as are all that take PATH or TEXT")
	flags.StringArrayVar(&by.Excluded, "out-of-scope", nil, "a `PATH` or glob that must not change")
	flags.StringArrayVar(&by.Findings, "finding", nil, "a finding's `TEXT`, as '[critical|high|medium|low:] FILE:LINE what'; the first two block")
	flags.StringVar(&by.Risk, "risk", "", "the residual risk's `LEVEL`: low, medium or high")
	flags.StringVar(&by.Confidence, "confidence", "", "your confidence's `LEVEL`: low, medium or high")
	flags.StringArrayVar(&by.Next, "next", nil, "a next step's `TEXT`")
	flags.StringArrayVar(&by.FollowUp, "follow-up", nil, "the `TEXT` of a step that must come before the work is done")
	flags.StringArrayVar(&by.Fields, "field", nil, "a further field, as `NAME=VALUE`, such as agent=codex; repeatable")
	return cmd
}

// checkAgain is the command that checks a new receipt, which records its own base and policy.
func checkAgain(file string, opts handoff.Options) []string {
	argv := []string{"surety", "handoff", "check", file}
	if opts.Manifest != "" {
		argv = append(argv, "--manifest", opts.Manifest)
	}
	if opts.Project.Evidence != "" {
		argv = append(argv, "--evidence", opts.Project.Evidence)
	}
	return argv
}
