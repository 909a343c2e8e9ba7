package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/surety/surety/cmd/surety/internal/starter"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/plain"
)

func init() { register(newInitCommand) }

func newInitCommand() *cobra.Command {
	var options starter.Options
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Set Surety up in a Go module",
		Long: `Set Surety up in a Go module.

It writes surety.yaml with a check, and in internal/starter a small model, the
code that it describes and a driver, with a mutant and a claim. With --model it
writes instead a driver for your own model, which fails until you fill it in.
It never overwrites a file.

Drivers import Surety, which is not published. --library points go.mod at your
copy and tidies it. Without the flag the commands for that are printed.`,
		Example: `  surety init --library ../surety
  surety init --model models/lease.qnt --main lease_small --dir store`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("init works on the module of this folder, and takes no %q: a model goes after --model, and Surety's folder after --library", args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			for _, name := range []string{"library", "model", "main", "init", "step", "dir"} {
				switch flag := cmd.Flag(name); {
				case !flag.Changed:
				case flag.Value.String() == "":
					return usageError(fmt.Errorf("--%s is empty", name))
				case name != "library" && options.Model == "":
					return usageError(fmt.Errorf("--%s is only for --model", name))
				}
			}
			done, err := starter.Run(cmd.Context(), options)
			if errors.Is(err, starter.ErrRefused) {
				return usageError(err)
			}
			text := initChanges(done)
			if err == nil {
				text += initNextSteps(done)
			}
			_, unwritten := io.WriteString(cmd.OutOrStdout(), plain.Text(text))
			return errors.Join(err, unwritten)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Library, "library", "", "add the copy of Surety in `DIR` to go.mod")
	flags.StringVar(&options.Model, "model", "", "write a driver for the model in `FILE`")
	flags.StringVar(&options.Main, "main", "", "the model's main `MODULE` (default the only one, or the one named like the file)")
	flags.StringVar(&options.Init, "init", "", "the `ACTION` that gives the initial states (default init)")
	flags.StringVar(&options.Step, "step", "", "the `ACTION` that takes a step (default step)")
	flags.StringVar(&options.Dir, "dir", "", "put the driver in the package in `DIR` (default that of the model's replay, else this one)")
	return cmd
}

func initChanges(done starter.Outcome) string {
	var out strings.Builder
	if here, _ := os.Getwd(); fspath.Real("", here) != done.Root && (len(done.Written) > 0 || done.Library != "") {
		fmt.Fprintf(&out, "in %s:\n", done.Root)
	}
	for _, path := range done.Written {
		fmt.Fprintf(&out, "wrote %s\n", path)
	}
	if done.Library != "" {
		fmt.Fprintf(&out, "go.mod now uses Surety from %s\n", done.Library)
	}
	for _, r := range done.Raised {
		fmt.Fprintf(&out, "go.mod now needs %s %s, as Surety does; it had %q\n", r.Name, r.To, r.From)
	}
	return out.String()
}

// claimOutline takes a model's name and its replay.
const claimOutline = `mutants:
  - {id: BUG, defect: WHAT GOES WRONG, file: FILE.go, search: RIGHT CODE, replace: WRONG CODE, killedBy: "%[2]s"}
claims:
  - id: NAME
    statement: WHAT HOLDS
    layer: model
    evidence: ["invariant:%[1]s/INVARIANT", "replay:%[1]s", "mutant:BUG"]
    notVerified: [WHAT THE MODEL LEAVES OUT]`

func initNextSteps(done starter.Outcome) string {
	var steps []string
	add := func(format string, args ...any) { steps = append(steps, fmt.Sprintf(format, args...)) }
	if done.NeedsLibrary {
		commands := ""
		for _, command := range starter.LibraryCommands("PATH/TO/surety") {
			commands += "\n     " + plain.Command(command...)
		}
		add("Add the library to go.mod, with `surety init --library PATH/TO/surety` or with:%s\n   Then list that path in the check's `buildInputs`.", commands)
	}
	if len(done.Ignored) > 0 {
		add("Run `%s`: git ignores these, so a commit would lack them.", plain.Command(append([]string{"git", "add", "--force"}, done.Ignored...)...))
	}
	if done.StaleWorkspace {
		add("Run `go work use .`: until then, go.work keeps Go from building this module.")
	}
	if done.Vendored {
		add("Run `go mod vendor`.")
	}
	if done.Undeclared != "" {
		add("In surety.yaml, give each go-test check `buildInputs: [%q]`, unless git tracks the library.", done.Undeclared)
	}
	if d := done.Driver; d != nil {
		if d.Entry != "" {
			add("In surety.yaml, add under `models:`\n\n%s\n", d.Entry)
		}
		if d.Uncited {
			add("In surety.yaml, give the model %s `replay: %s`.", d.Model, d.Test)
		}
		if d.Unnamed {
			add("Give each branch of the model's step a named action. One has none, so no driver can follow it.")
		}
		add("Fill in each TODO in %s. Its test fails until then.", d.File)
		add("Run `surety check --model %s`.", d.Model)
		add("For a claim, give the model an invariant and a defect that breaks it, and add:\n\n"+claimOutline, d.Model, d.Test)
	} else {
		add("Run `surety check`: it checks the models, replays them through the code, and judges the claims.")
		add("Commit, and run `surety run` and `surety ready`: they record your tests, and give the verdict.")
	}
	text := "\nNext:\n"
	for i, step := range steps {
		text += fmt.Sprintf("%d. %s\n", i+1, step)
	}
	return text
}
