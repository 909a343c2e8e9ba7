package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/rogpeppe/go-internal/testscript"
)

func readDoc(ts *testscript.TestScript, name string) string {
	return ts.ReadFile(filepath.Join(ts.Getenv("SURETY_MODULE"), "docs", name))
}

// recipe HEADING FILE saves the first code block under a heading of docs/recipes.md.
func recipe(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: recipe HEADING FILE")
	}
	_, section, _ := strings.Cut(readDoc(ts, "recipes.md"), "## "+args[0]+"\n")
	section, _, _ = strings.Cut(section, "\n##")
	parts := strings.Split(section, "```")
	if len(parts) < 3 {
		ts.Fatalf("docs/recipes.md has no code under %q", args[0])
	}
	_, code, _ := strings.Cut(parts[1], "\n")
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(code), 0o755))
}

// step CODE ID runs a step of docs/recipes/gate.yml as GitHub would, and requires its exit code.
func step(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: step CODE ID")
	}
	var workflow struct {
		Jobs map[string]struct{ Steps []struct{ ID, Run string } }
	}
	ts.Check(yaml.Unmarshal([]byte(readDoc(ts, "recipes/gate.yml")), &workflow))
	for _, job := range workflow.Jobs {
		for _, s := range job.Steps {
			if s.ID == args[1] {
				exits(ts, false, []string{args[0], "bash", "-ec", s.Run})
				return
			}
		}
	}
	ts.Fatalf("the workflow has no step %q", args[1])
}
