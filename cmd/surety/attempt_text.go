package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/plain"
)

func inputText(in gate.Input) string {
	short := plain.Line(in.ID[:min(len(in.ID), 12)])
	switch in.Mode {
	case "committed":
		return "commit " + short
	case "worktree":
		return "worktree " + short + " (uncommitted changes)"
	case "source-only":
		return "source-only files " + short
	}
	return "no input"
}

// attemptNotes is what to say of an attempt beside its state.
func attemptNotes(a gate.Attempt) string {
	var notes []string
	if a.Imported {
		notes = append(notes, "imported")
	}
	if t := a.Tests; t != nil {
		notes = append(notes, fmt.Sprintf("tests: %d passed, %d failed, %d skipped", t.Passed, t.Failed, t.Skipped))
	} else if a.Outcome == "pass" || a.Outcome == "fail" {
		notes = append(notes, "tests were not counted")
	}
	if a.Outcome == "skipped" {
		notes = append(notes, "skipped")
	}
	if a.Reused {
		notes = append(notes, "reused from "+a.ReusedFrom)
	}
	if a.Independent {
		notes = append(notes, "independent")
	}
	return strings.Join(notes, "; ")
}

func joinSome(separator string, parts ...string) string {
	var some []string
	for _, part := range parts {
		if part != "" {
			some = append(some, part)
		}
	}
	return strings.Join(some, separator)
}

func printAttemptHeading(w io.Writer, a gate.Attempt) {
	fmt.Fprintf(w, "%s: %s on %s\n", plain.Line(a.Label), a.State, joinSome("; ", inputText(a.Input), attemptNotes(a), a.ID))
}

// printAttemptDetails prints the cause of each shortfall, and where to read on.
func printAttemptDetails(w io.Writer, indent string, a gate.Attempt) {
	line := func(format string, args ...any) { fmt.Fprintln(w, indent+plain.Line(fmt.Sprintf(format, args...))) }
	for _, text := range a.Diagnostics {
		line("%s", text)
	}
	if len(a.Diagnostics) == 0 && len(a.Reasons) > 0 {
		line("%s", strings.Join(a.Reasons, ", "))
	}
	for _, name := range a.FailedTests {
		line("failed: %s", name)
	}
	for _, skip := range a.SkippedTests {
		line("skipped: %s", joinSome(": ", skip.Name, skip.Reason))
	}
	if t := a.Tests; t != nil && len(a.FailedTests)+len(a.SkippedTests) < t.Failed+t.Skipped {
		line("not every failed or skipped test is named here")
	}
	for _, text := range a.Warnings {
		line("warning: %s", text)
	}
	named := slices.ContainsFunc(a.Diagnostics, func(text string) bool { return strings.Contains(text, a.Stdout) })
	if a.Stdout != "" && !named && a.State != "passed" && a.State != "refused" {
		line("logs: %s, and stderr.log beside it", a.Stdout)
	}
}

// printStarted says how to go on with an attempt that this run leaves running.
func printStarted(w io.Writer, s gate.Started, leaving bool) {
	if s.Joined && s.State == "running" {
		s.State = "already running"
	}
	if !s.Required {
		s.Label += " (informational)"
	}
	printAttemptHeading(w, s.Attempt)
	if s.Outcome != "running" {
		printAttemptDetails(w, "  ", s.Attempt)
	} else if leaving {
		fmt.Fprintln(w, "  next: surety attempts wait", s.ID)
	}
}

func printWarnings(w io.Writer, warnings []string) {
	for _, text := range warnings {
		fmt.Fprintln(w, "warning:", plain.Line(text))
	}
}

func waiverText(w gate.Waiver) string {
	return plain.Line(fmt.Sprintf("waived by %s at %s: %s", w.Author, w.At, w.Reason))
}
