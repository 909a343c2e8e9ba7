package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// follow PAGE does in the current folder what a page's code blocks tell its reader to do.
// Negated, it requires that the page is wrong, and gives the cause on stderr.
func follow(ts *testscript.TestScript, negated bool, args []string) {
	if len(args) != 1 {
		ts.Fatalf("usage: follow PAGE")
	}
	switch err := followPage(ts, []byte(ts.ReadFile(args[0]))); {
	case !negated:
		ts.Check(err)
	case err == nil:
		ts.Fatalf("%s is right", args[0])
	default:
		fmt.Fprintln(ts.Stderr(), err)
	}
}

// followPage takes each block by its info string: "console", "diff FILE" or "LANGUAGE FILE".
func followPage(ts *testscript.TestScript, page []byte) error {
	ran := false
	err := ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(page)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || (node.Kind() != ast.KindFencedCodeBlock && node.Kind() != ast.KindCodeBlock) {
			return ast.WalkContinue, nil
		}
		var info string
		if fenced, is := node.(*ast.FencedCodeBlock); is && fenced.Info != nil {
			info = string(fenced.Info.Value(page))
		}
		code := string(node.Lines().Value(page))
		switch language, file, _ := strings.Cut(info, " "); {
		case info == "console":
			ran = true
			return ast.WalkContinue, runSession(ts, code)
		case file == "":
			return ast.WalkStop, fmt.Errorf("nothing checks this block:\n%s", code)
		case language == "diff":
			return ast.WalkContinue, applyEdit(ts, file, code)
		case !strings.Contains(ts.ReadFile(file), code):
			return ast.WalkStop, fmt.Errorf("%s does not hold:\n%s", file, code)
		}
		return ast.WalkContinue, nil
	})
	if err == nil && !ran {
		return errors.New("the page has no commands")
	}
	return err
}

// applyEdit applies a diff of one hunk, which has no header.
func applyEdit(ts *testscript.TestScript, file, hunk string) error {
	var before, after string
	for line := range strings.Lines(hunk) {
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	content := ts.ReadFile(file)
	if n := strings.Count(content, before); n != 1 {
		return fmt.Errorf("%s has %d places for this edit:\n%s", file, n, hunk)
	}
	return os.WriteFile(ts.MkAbs(file), []byte(strings.Replace(content, before, after, 1)), 0o644)
}

// varying matches what a reader need not see as printed: durations and digests.
var varying = regexp.MustCompile(`\b(\d+\.\d+s|[0-9a-f]{8,})\b`)

// runSession runs the lines that start with "$ ", and requires that the transcript is the one shown.
func runSession(ts *testscript.TestScript, shown string) error {
	var got string
	for line := range strings.Lines(shown) {
		command, is := strings.CutPrefix(line, "$ ")
		if !is {
			continue
		}
		err := ts.Exec("sh", "-c", "exec 2>&1; "+command)
		got += line + ts.ReadFile("stdout")
		if exit, ended := errors.AsType[*exec.ExitError](err); ended {
			got += fmt.Sprintf("[exit %d]\n", exit.ExitCode())
		} else if err != nil {
			return err
		}
	}
	// The reader's folder is just below the module, and a copy is not.
	module, err := filepath.Rel(ts.MkAbs("."), ts.Getenv("SURETY_MODULE"))
	ts.Check(err)
	got = strings.NewReplacer(module, "..", ts.Getenv("SURETY_CACHE"), "~/.cache/surety").Replace(got)
	if varying.ReplaceAllString(got, "#") != varying.ReplaceAllString(shown, "#") {
		return fmt.Errorf("the page shows other output:\n%s", diff.Diff("shown", []byte(shown), "real", []byte(got)))
	}
	return nil
}
