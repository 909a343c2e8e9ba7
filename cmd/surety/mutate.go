package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/mutants"
)

func init() { register(newMutateCommand) }

const defaultStrykerFile = ".surety/mutation.json"

type mutateCommand struct {
	options      mutants.Options
	stryker      string
	list, asJSON bool
}

func newMutateCommand() *cobra.Command {
	var m mutateCommand
	cmd := &cobra.Command{
		Use:   "mutate [PACKAGE...]",
		Short: "Generate mutants, and show those that no test notices",
		Long: `Mutate makes small wrong changes to Go packages, one at a time, and runs the tests that reach each.
Your files are never written. Without a package it takes those under mutate: in surety.yaml, else ./... .

It exits 1 if a mutant survived or no test reaches it. Otherwise it exits 3 if a test fails on clean
source, or if there are no mutants. Mutants run with your rights: exclude code that deletes or signals.`,
		Example: `  surety mutate ./store --tests ./api,./e2e
  surety mutate --since origin/main
  surety mutate --json > known.json; surety mutate --baseline known.json`,
		RunE: m.run,
	}
	flags, o := cmd.Flags(), &m.options
	flags.StringVar(&o.Since, "since", "", "mutate only the lines that differ from the git revision `REV`")
	flags.StringArrayVar(&o.IDs, "id", nil, "try only the mutant `ID`")
	flags.StringSliceVar(&o.Tests, "tests", nil, "also run the tests of each `PKG`")
	flags.BoolVar(&o.ReplayOnly, "replay-only", false, "run only the models' replay tests")
	flags.StringSliceVar(&o.Tags, "tags", nil, "build with each `TAG`")
	flags.StringArrayVar(&o.Env, "env", nil, "give tests the variable `KEY=VALUE`")
	flags.StringVar(&o.Baseline, "baseline", "", "fail only on mutants that are not alive in `FILE`, an earlier output of --json")
	flags.IntVar(&o.Jobs, "jobs", 0, "run `N` tests at once (default one for each core)")
	flags.DurationVar(&o.Timeout, "timeout", 0, "the deadline of one run with a mutant (default 2s plus five times the clean run)")
	flags.IntVar(&o.MemoryMiB, "max-memory", mutants.DefaultMemoryMiB, "cap each process of a mutant at this many `MiB`, on Linux")
	flags.StringVar(&m.stryker, "stryker", "", "write the Stryker report to `FILE` (default "+defaultStrykerFile+" in the module)")
	flags.BoolVar(&m.list, "list", false, "show the mutants and run nothing")
	flags.BoolVar(&m.asJSON, "json", false, "print JSON")
	addProgressFlag(cmd)
	return cmd
}

func (m *mutateCommand) checkFlags(cmd *cobra.Command, args []string) error {
	o := m.options
	for _, pair := range o.Env {
		if strings.Index(pair, "=") < 1 {
			return usageError(fmt.Errorf("--env %q is not KEY=VALUE", pair))
		}
	}
	for _, pattern := range slices.Concat(args, o.Tests) {
		if pattern == "" {
			return usageError(errors.New("a package is empty"))
		}
	}
	if cmd.Flags().Changed("jobs") && o.Jobs < 1 || cmd.Flags().Changed("timeout") && o.Timeout <= 0 || o.MemoryMiB < 1 {
		return usageError(errors.New("--jobs, --timeout and --max-memory must be above zero"))
	}
	if m.stryker != "" && filepath.Ext(m.stryker) != ".json" {
		return usageError(errors.New("--stryker must name a .json file"))
	}
	if m.stryker != "" && o.Baseline != "" && fspath.Real("", m.stryker) == fspath.Real("", o.Baseline) {
		return usageError(errors.New("--stryker would overwrite the baseline"))
	}
	return refuseEmpty(cmd, "since", "id", "tests", "tags", "baseline", "stryker")
}

func (m *mutateCommand) run(cmd *cobra.Command, args []string) error {
	if err := m.checkFlags(cmd, args); err != nil {
		return err
	}
	m.options.Dir, m.options.Packages = fspath.Real("", "."), args
	c, err := loadModule(m.options.Dir)
	if err != nil {
		return usageError(err)
	}
	if m.list {
		return m.showList(cmd, c)
	}
	update, finish := progressOf(cmd).status(time.Now)
	m.options.Progress = func(stage string, done, total int) { update("%s: %d/%d", stage, done, total) }
	found, err := mutants.Mutate(cmd.Context(), c, m.options)
	finish()
	if err != nil {
		return mutateError(cmd, err)
	}
	if m.asJSON {
		err = printJSON(cmd.OutOrStdout(), found)
	} else {
		_, err = io.WriteString(cmd.OutOrStdout(), mutateText(found, m.repeatCommand))
	}
	err = errors.Join(err, m.writeStryker(c.Root, found))
	switch {
	case len(found.Stale) > 0:
		return usageError(errors.Join(errors.New(strings.Join(found.Stale, "\n")), err))
	case err != nil && found.Outcome == result.Fail:
		return &exitError{code: exitFinding, cause: err}
	case err != nil:
		return err
	}
	return exitFor(found.Outcome.String(), result.Pass.String(), result.Fail.String())
}

func mutateError(cmd *cobra.Command, err error) error {
	if _, wrong := errors.AsType[mutants.UsageError](err); cmd.Context().Err() != nil {
		return errors.New("interrupted")
	} else if wrong {
		return usageError(err)
	}
	return err
}

func (m *mutateCommand) showList(cmd *cobra.Command, c *config.Config) error {
	all, err := mutants.List(cmd.Context(), c, m.options.Selection)
	if err != nil {
		return mutateError(cmd, err)
	}
	if m.asJSON {
		err = printJSON(cmd.OutOrStdout(), map[string][]mutants.Generated{"mutants": all})
	} else {
		_, err = io.WriteString(cmd.OutOrStdout(), mutantListText(all))
	}
	if err == nil && len(all) == 0 {
		return errors.New("there are no mutants")
	}
	return err
}

// loadModule returns the config of the module that holds dir, which is empty if it has none.
func loadModule(dir string) (*config.Config, error) {
	root := gotest.ModuleRoot(dir)
	if root == "" {
		return nil, errors.New("no go.mod here or in any folder above")
	}
	return config.LoadOrEmpty(root)
}

func (m *mutateCommand) writeStryker(root string, found *mutants.Report) error {
	path := m.stryker
	if path == "" {
		path = filepath.Join(root, defaultStrykerFile)
	}
	data, err := found.Stryker()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	ignore := filepath.Join(filepath.Dir(path), ".gitignore")
	if _, absent := os.Lstat(ignore); err == nil && absent != nil && m.stryker == "" {
		err = os.WriteFile(ignore, []byte("*\n"), 0o644)
	}
	if err == nil {
		err = renameio.WriteFile(path, data, 0o644, renameio.WithTempDir(filepath.Dir(path)))
	}
	if err != nil {
		return fmt.Errorf("cannot write the Stryker report; choose another file with --stryker: %w", err)
	}
	return nil
}
