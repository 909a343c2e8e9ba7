package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
)

// addCompletions tells the shell what each argument and flag can be. The default is any file.
func addCompletions(root *cobra.Command) {
	labels := declared(func(c *config.Config) []string {
		return offer(c.Checks, func(check config.Check) string { return check.Label })
	})
	models := declared(func(c *config.Config) []string {
		return offer(c.Models, func(m config.Model) string { return m.Name })
	})
	claims := declared(func(c *config.Config) []string {
		return offer(c.Claims, func(claim config.Claim) string { return claim.ID })
	})
	rules := declared(func(c *config.Config) []string {
		return offer(c.Rules, func(rule config.Rule) string { return rule.ID })
	})
	folders := cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	levels := oneOf("low", "medium", "high")

	// A key is a command, for its arguments, or a command and one of its flags.
	for key, complete := range map[string]cobra.CompletionFunc{
		"run":                      beforeDash(labels),
		"waive":                    labels,
		"check --profile":          oneOf(config.Profiles()...),
		"check --only":             inList(oneOf(offer(result.Kinds(), func(kind result.Kind) string { return string(kind) })...)),
		"check --model":            inList(models),
		"check --claim":            inList(claims),
		"check --out":              folders,
		"claims check --out":       folders,
		"claims review":            rules,
		"merge":                    folders,
		"merge --out":              folders,
		"report --out":             folders,
		"report --against":         folders,
		"explore":                  filesEnding("qnt"),
		"init --model":             filesEnding("qnt"),
		"init --library":           folders,
		"init --dir":               folders,
		"trace":                    filesEnding("json"),
		"handoff new --format":     oneOf("markdown", "v1", "v2", "audit", "json"),
		"handoff new --risk":       levels,
		"handoff new --confidence": levels,
	} {
		path, flag, isFlag := strings.Cut(key, " --")
		if cmd, _, _ := root.Find(strings.Fields(path)); isFlag {
			_ = cmd.RegisterFlagCompletionFunc(flag, complete) // A test asks for each one.
		} else {
			cmd.ValidArgsFunction = complete
		}
	}
}

func oneOf(words ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
}

func filesEnding(extension string) cobra.CompletionFunc {
	return cobra.FixedCompletions([]string{extension}, cobra.ShellCompDirectiveFilterFileExt)
}

func offer[T any](entries []T, name func(T) string) (words []string) {
	for _, entry := range entries {
		words = append(words, plain.Line(name(entry)))
	}
	return words
}

// declared offers names from the config, and nothing where there is no valid one.
func declared(names func(*config.Config) []string) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		c, err := loadConfig()
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return names(c), cobra.ShellCompDirectiveNoFileComp
	}
}

// inList completes the last item of a list with commas.
func inList(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		earlier := typed[:strings.LastIndex(typed, ",")+1]
		words, directive := complete(cmd, args, typed)
		return offer(words, func(word string) string { return earlier + word }), directive
	}
}

// beforeDash leaves a command after -- to the shell. Cobra adds a -- of its own while it
// completes, so the flags have to tell that form of run from the other.
func beforeDash(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if cmd.Flags().Changed("out-dir") {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return complete(cmd, args, typed)
	}
}
