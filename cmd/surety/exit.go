package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/surety/surety/internal/plain"
)

const (
	exitPass       = 0
	exitFinding    = 1
	exitUsage      = 2
	exitIncomplete = 3
)

// exitError ends the program with a code, after printing its cause if it has one.
type exitError struct {
	code  int
	cause error
}

func (e *exitError) Error() string { return fmt.Sprintf("exit %d: %v", e.code, e.cause) }

// exitWith ends a command that has already printed its answer.
func exitWith(code int) error { return &exitError{code: code} }

// exitFor ends a command by its outcome. One that is neither word, or empty, is incomplete.
func exitFor(outcome, pass, finding string) error {
	switch outcome {
	case "":
	case pass:
		return nil
	case finding:
		return exitWith(exitFinding)
	}
	return exitWith(exitIncomplete)
}

// usageError ends a command that was given wrong arguments or invalid config.
func usageError(cause error) error { return &exitError{code: exitUsage, cause: cause} }

// classifyErrors makes any other error from a command's body "incomplete". What is then left
// unclassified came from parsing the command line.
func classifyErrors(cmd *cobra.Command) {
	if cmd.HasParent() && !cmd.Runnable() {
		// Cobra would answer a mistyped subcommand with help and exit 0.
		cmd.Args = cobra.NoArgs
		cmd.RunE = func(cmd *cobra.Command, _ []string) error {
			return usageError(fmt.Errorf("name a subcommand: see '%s --help'", cmd.CommandPath()))
		}
	}
	if body := cmd.RunE; body != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			err := body(cmd, args)
			exit, classified := errors.AsType[*exitError](err)
			switch {
			case err == nil:
				return nil
			case !classified:
				return &exitError{code: exitIncomplete, cause: err}
			case exit.code == exitUsage && cmd.Context().Err() != nil:
				// An argument that an interruption kept from being read was not wrong.
				return &exitError{code: exitIncomplete, cause: exit.cause}
			}
			return err
		}
	}
	for _, sub := range cmd.Commands() {
		classifyErrors(sub)
	}
}

func report(cmd *cobra.Command, err error) int {
	if err == nil {
		return exitPass
	}
	exit, classified := errors.AsType[*exitError](err)
	if !classified {
		exit = &exitError{code: exitUsage, cause: fmt.Errorf("%w\nSee '%s --help'", err, cmd.CommandPath())}
	}
	if exit.cause != nil {
		fmt.Fprintln(logged(cmd.ErrOrStderr()), "surety:", plain.Text(exit.cause.Error()))
	}
	return exit.code
}
