package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/mutants"
)

// repeatCommand is the command that tries one mutant as this run did.
func (m *mutateCommand) repeatCommand(id string) string {
	args, o := []string{"surety", "mutate", "--id", id}, m.options
	add := func(flag string, values ...string) {
		for _, value := range values {
			args = append(args, flag, value)
		}
	}
	add("--tests", o.Tests...)
	add("--tags", o.Tags...)
	for _, pair := range o.Env {
		name, _, _ := strings.Cut(pair, "=")
		add("--env", name+"=...") // The value may be a secret.
	}
	if o.Timeout > 0 {
		add("--timeout", o.Timeout.String())
	}
	if o.ReplayOnly {
		args = append(args, "--replay-only")
	}
	return plain.Command(args...)
}

func writeMutant(b *strings.Builder, m mutants.Generated, title string) {
	_, lines, _ := strings.Cut(strings.TrimSuffix(m.Diff, "\n"), "\n")
	fmt.Fprintf(b, "%s:%d:%d: %s\n%s\n", plain.Line(m.File), m.Line, m.Column, plain.Line(title), plain.Text(lines))
}

func mutantListText(all []mutants.Generated) string {
	var b strings.Builder
	for _, m := range all {
		writeMutant(&b, m, m.ID)
	}
	return b.String()
}

// mutateText ends with what fails the run, where a terminal still shows it.
func mutateText(found *mutants.Report, repeat func(id string) string) string {
	var b strings.Builder
	section := func(title string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(&b, "%s:\n  %s\n\n", title, strings.Join(lines, "\n  "))
		}
	}
	var skipped, unreliable, counts []string
	for _, name := range slices.Sorted(maps.Keys(found.Skipped)) {
		skipped = append(skipped, plain.Line(name+": "+found.Skipped[name]))
	}
	section("not mutated", skipped)
	for _, status := range []mutants.Status{mutants.Equivalent, mutants.Unviable, mutants.TimedOut} {
		var lines []string
		for _, m := range found.Mutants {
			if m.Status == status {
				lines = append(lines, plain.Line(fmt.Sprintf("%s:%d:%d: %s (%s)", m.File, m.Line, m.Column, m.Reason, m.ID)))
			}
		}
		section(string(status), lines)
	}
	for _, known := range []bool{true, false} {
		for _, m := range found.Mutants {
			if !m.Status.Alive() || m.Known != known {
				continue
			}
			status := string(m.Status)
			if known {
				status += " (known)"
			}
			writeMutant(&b, m, fmt.Sprintf("%s: %s in %s: %s", status, m.Operator, m.Function, m.Reason))
			fmt.Fprintf(&b, "  %s\n\n", repeat(m.ID))
		}
	}
	for _, test := range found.Tests {
		if test.Unreliable != "" {
			unreliable = append(unreliable, strings.ReplaceAll(plain.Text(test.Name+" "+test.Unreliable), "\n", "\n    "))
		}
	}
	section("tests that passed on clean source and then did not, and so kill nothing", unreliable)
	for _, status := range mutants.Statuses() {
		if found.Counts[status] > 0 {
			counts = append(counts, fmt.Sprint(found.Counts[status], " ", status))
		}
	}
	if len(counts) > 0 {
		fmt.Fprintf(&b, "mutants: %s\n", strings.Join(counts, ", "))
	}
	fmt.Fprintf(&b, "%s: %s\n", strings.ToUpper(found.Outcome.String()), found.Reason)
	return b.String()
}
