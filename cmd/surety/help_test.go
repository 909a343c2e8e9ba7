package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// exampleFault says why an example is not one of the command at path.
func exampleFault(path, example string) error {
	script, err := syntax.NewParser().Parse(strings.NewReader(example), "")
	if err != nil {
		return err
	}
	shell := &expand.Config{CmdSubst: func(io.Writer, *syntax.CmdSubst) error { return nil }}
	shown := false
	for node := range syntax.Preorder(script) {
		call, ok := node.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 || call.Args[0].Lit() != "surety" {
			continue
		}
		args, err := expand.Fields(shell, call.Args[1:]...)
		if err != nil {
			return err
		}
		cmd, args, err := newRootCommand().Find(args)
		if err != nil {
			return err
		}
		cmd.InitDefaultVersionFlag()
		if err := errors.Join(cmd.ParseFlags(args), cmd.ValidateArgs(cmd.Flags().Args()), cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups()); err != nil {
			return err
		}
		shown = shown || strings.HasPrefix(cmd.CommandPath()+" ", path+" ")
	}
	if !shown {
		return fmt.Errorf("no line runs %s", path)
	}
	return nil
}

func TestEveryCommandHasASummaryAndAnExampleThatParses(t *testing.T) {
	var seen []string
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		path := cmd.CommandPath()
		seen = append(seen, path)
		assert.NotEmpty(t, cmd.Short, path)
		if !cmd.Hidden {
			assert.NoError(t, exampleFault(path, cmd.Example), path)
		}
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(newRootCommand())
	assert.Subset(t, seen, []string{"surety help", "surety completion fish", "surety attempts export"})
}

func TestAWrongExampleIsFound(t *testing.T) {
	for example, want := range map[string]string{
		"":                                 "no line runs surety check",
		"surety claims check":              "no line runs surety check",
		"surety check --nosuch":            "unknown flag",
		"surety check --budget soon":       "invalid duration",
		"surety check && surety explore":   "accepts 1 arg",
		"surety check; surety claims typo": "unknown command",
		"surety check --seed 'a":           "closing quote",
	} {
		assert.ErrorContains(t, exampleFault("surety check", example), want, example)
	}
}
