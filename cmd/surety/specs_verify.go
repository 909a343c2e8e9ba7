package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surety/surety/claims/specs"
	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
)

func init() { registerSpecs(newSpecsVerifyCommand) }

func newSpecsVerifyCommand() *cobra.Command {
	var run specsRun
	var project gate.Project
	var commit bool
	cmd := &cobra.Command{
		Use:   "verify [--commit] [--no-quality] [--junit GLOB] [-- ARGV]",
		Short: "Run the proofs, and issue a receipt for each feature that they prove in full",
		Long: `Verify runs ARGV, else the checks of surety.yaml, else go test, and counts only the proofs of
this run. It writes proof files and receipts, and never edits code or tests.

Exit codes: 0 every feature got a receipt, 1 a test failed, marked or not, 2 a file is
invalid, 3 a feature got none, there are no specs, or the run cannot be believed.`,
		Example: `  surety specs verify
  surety specs verify --commit --no-quality
  surety specs verify --junit out/report.xml -- pytest --junitxml=out/report.xml`,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := run.prepare(cmd, args); err != nil {
				return err
			}
			report, err := specs.Verify(cmd.Context(), ".", specs.VerifyOptions{RunOptions: run.RunOptions, Evidence: project.Evidence, Commit: commit})
			if err != nil && len(report.Features) == 0 {
				return specsRunError(err)
			}
			return answerSpecsRun(cmd, run.asJSON, report, report.Warnings, specsVerifyText(report, commit), report.Outcome, err)
		},
	}
	cmd.Flags().BoolVar(&commit, "commit", false, "commit the receipts and the proof files, and nothing else")
	addEvidenceFlag(cmd, &project)
	run.addFlags(cmd)
	return cmd
}

// specsRun is what verify and audit share of their command lines.
type specsRun struct {
	specs.RunOptions
	asJSON bool
}

func (r *specsRun) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&r.JUnit, "junit", nil, "read the JUnit reports that ARGV writes to this `GLOB`, from the project's root; repeatable")
	flags.BoolVar(&r.NoQuality, "no-quality", false, "do not measure the quality of the proofs")
	flags.BoolVar(&r.asJSON, "json", false, "print JSON")
	addProgressFlag(cmd)
}

func (r *specsRun) prepare(cmd *cobra.Command, args []string) (err error) {
	switch dash := cmd.ArgsLenAtDash(); {
	case dash > 0 || dash < 0 && len(args) > 0:
		return usageError(fmt.Errorf("%q is not expected: every feature is run, and a command goes after --", args[0]))
	case dash == 0 && len(args) == 0:
		return usageError(errors.New("there is no command after --"))
	case len(r.JUnit) > 0 && len(args) == 0:
		return usageError(errors.New("--junit goes with a command after --; a declared check names its reports in surety.yaml"))
	}
	shown, stage := progressOf(cmd).w, ""
	r.Progress = func(s gate.Started) { printAttemptHeading(shown, s.Attempt) }
	r.Measuring = func(now string, _, _ int) {
		if now != stage {
			stage = now
			fmt.Fprintln(shown, "quality:", plain.Line(stage))
		}
	}
	r.Argv = args
	r.Supervisor, err = supervisor()
	return err
}

func specsRunError(err error) error {
	if _, wrong := errors.AsType[*gate.InputError](err); wrong {
		return usageError(err)
	}
	return specsError(err)
}

// answerSpecsRun prints a report. An error that came late keeps it from being a pass, but not from being a finding.
func answerSpecsRun[T specs.VerifyReport | specs.AuditReport](cmd *cobra.Command, asJSON bool, report T, warnings []specs.Warning, text string, outcome result.Outcome, late error) (err error) {
	if asJSON {
		err = printJSON(cmd.OutOrStdout(), report)
	} else {
		printSpecsWarnings(cmd, warnings)
		_, err = io.WriteString(logged(cmd.OutOrStdout()), text)
	}
	if outcome == result.Fail {
		return &exitError{code: exitFinding, cause: cmp.Or(err, late)}
	}
	return cmp.Or(err, late, exitFor(outcome.String(), result.Pass.String(), result.Fail.String()))
}

func specsVerifyText(report specs.VerifyReport, commit bool) string {
	if report.Total == 0 {
		return specsStatusText(specs.StatusReport{Root: report.Root}, false)
	}
	var features, remaining strings.Builder
	for _, f := range report.Features {
		if len(report.Doubts) == 0 {
			features.WriteString(featureLine(f))
		}
	}
	fmt.Fprintf(&features, "%d/%d features verified", report.Verified, report.Total)
	switch {
	case len(report.Doubts) > 0:
		features.WriteString("; no file was changed")
	case report.Commit != "":
		fmt.Fprintf(&features, ", vhash=%s; committed as %.12s", report.VHash, report.Commit)
	case report.Verified > 0:
		fmt.Fprintf(&features, ", vhash=%s; nothing was committed", report.VHash)
	case commit:
		features.WriteString("; nothing was committed")
	}
	if len(report.Remaining) > 0 {
		remaining.WriteString("Remaining work:\n")
	}
	for _, work := range report.Remaining {
		fmt.Fprintf(&remaining, "  %s\n    Run: %s\n", plain.Line(joinSome(": ", joinSome(" ", work.Feature, work.Rule), work.Todo)), plain.Line(work.Command))
	}
	quality := ""
	if report.Quality != nil {
		quality = qualityText(*report.Quality)
	}
	return joinSome("\n", specsRunText(report.RunReport), features.String()+"\n", quality, remaining.String())
}

// specsRunText shows each failing proof, each other failed test, and then each reason not to believe the run. An output is shown once.
func specsRunText(run specs.RunReport) string {
	shown := map[string]bool{"": true}
	output := func(text string) string {
		if shown[text] {
			return ""
		}
		shown[text] = true
		return "    " + strings.ReplaceAll(plain.Text(text), "\n", "\n    ") + "\n"
	}
	var sections []string
	for _, p := range run.Failing {
		sections = append(sections, fmt.Sprintf("FAIL %s\n  %s\n%s",
			plain.Line(fmt.Sprintf("%s %s: %s", p.Feature, p.Rule, cmp.Or(p.Text, "(no spec has this rule)"))),
			plain.Line(joinSome(" ", p.ID, p.TestFile, p.TestName)), output(p.Output)))
	}
	for _, test := range run.Unmarked {
		sections = append(sections, fmt.Sprintf("FAIL %s (no marker)\n%s", plain.Line(joinSome(" ", test.Package, test.Class, test.Name())), output(test.Output)))
	}
	for _, doubt := range run.Doubts {
		sections = append(sections, "The run cannot be believed: "+plain.Line(doubt.String())+"\n"+output(doubt.Output))
	}
	return strings.Join(sections, "\n")
}
