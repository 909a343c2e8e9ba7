// Command surety records checks, decides readiness, and shows that those decisions are right.
// This package holds flags, printing and exit codes, and decides nothing.
package main

import (
	"context"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/surety/surety/internal/proc"
)

var commands []func() *cobra.Command

// register adds a top-level command. Each command's file calls it from init.
func register(build func() *cobra.Command) { commands = append(commands, build) }

func main() { os.Exit(execute()) }

func execute() int {
	ctx, stop := proc.Interruptible(context.Background())
	defer stop()
	cmd, err := newRootCommand().ExecuteContextC(ctx)
	return report(cmd, err)
}

func newRootCommand() *cobra.Command {
	info, _ := debug.ReadBuildInfo() // Every build of a module has it.
	root := &cobra.Command{
		Use:           "surety",
		Short:         "Record checks, decide readiness, and hold Go code to Quint models",
		Long:          "Surety records checks, decides readiness, and holds Go code to Quint models.\n\nExit codes: 0 pass, 1 a finding, 2 wrong usage or invalid config, 3 incomplete.",
		Example:       "  surety run; surety ready\n  surety check\n  surety --version",
		Version:       versionText(release, info),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	for _, build := range commands {
		root.AddCommand(build())
	}
	addHelpCommands(root)
	addCompletions(root)
	classifyErrors(root)
	return root
}
