package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/harness"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
)

func underActions() bool { return os.Getenv("GITHUB_ACTIONS") == "true" }

var (
	messageEscapes  = strings.NewReplacer("%", "%25", "\n", "%0A")
	propertyEscapes = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	// The runner obeys a line that starts with "::", however indented, and "##[" anywhere.
	workflowCommand = regexp.MustCompile(`(?m)^([\t\pZ]*):(:)`)
)

// inertLog keeps what a test printed, or a config says, from commanding the runner. JSON keeps its
// meaning. Each write must hold whole lines.
type inertLog struct{ io.Writer }

func (w inertLog) Write(p []byte) (int, error) {
	text := strings.ReplaceAll(workflowCommand.ReplaceAllString(string(p), `$1\u003a$2`), "##[", `##\u005b`)
	if _, err := io.WriteString(w.Writer, text); err != nil {
		return 0, err
	}
	return len(p), nil
}

// logged is w, for text that may come from users.
func logged(w io.Writer) io.Writer {
	if underActions() {
		return inertLog{w}
	}
	return w
}

// annotator writes annotations, with paths that start at the workspace.
type annotator struct {
	w      io.Writer
	prefix string
}

func newAnnotator(w io.Writer) annotator {
	root, _ := config.Find(".")
	prefix, _ := filepath.Rel(fspath.Real("", os.Getenv("GITHUB_WORKSPACE")), root)
	return annotator{w, prefix}
}

func (a annotator) add(at config.Pos, title, message string) {
	properties := "title=" + propertyEscapes.Replace(plain.Line(title))
	if at.File != "" {
		file := propertyEscapes.Replace(plain.Line(filepath.Join(a.prefix, at.File)))
		properties = fmt.Sprintf("file=%s,line=%d,%s", file, max(at.Line, 1), properties)
	}
	fmt.Fprintf(a.w, "::error %s::%s\n", properties, messageEscapes.Replace(plain.Text(message)))
}

// annotateConfig marks each fault of an invalid config.
func annotateConfig(w io.Writer, err error) {
	if !underActions() {
		return
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, fault := range joined.Unwrap() {
			annotateConfig(w, fault)
		}
	} else if fault, ok := errors.AsType[*config.Error](err); ok {
		newAnnotator(w).add(fault.Pos, "invalid config", fault.Message)
	}
}

// tellActions annotates what kept a check from passing, and adds to the job's summary.
func tellActions(stderr io.Writer, report harness.Report) {
	if !underActions() {
		return
	}
	a := newAnnotator(stderr)
	if report.Outcome != result.Pass {
		a.add(config.Pos{}, "surety: "+report.Outcome.String(), report.Reason)
	}
	for _, f := range report.Findings {
		a.add(config.Pos{File: f.File, Line: f.Line}, f.Code, f.Message)
	}
	for _, claim := range report.Claims {
		if claim.Status == claims.Failing || claim.Status == claims.Incomplete {
			a.add(claim.Pos, claim.ID+" is "+string(claim.Status), claim.Reason+"\n"+claim.Statement)
		}
	}
	for _, outcome := range []result.Outcome{result.Fail, result.Inconclusive} {
		for _, cause := range report.Causes(outcome) {
			a.add(config.Pos{}, outcome.String()+" "+cause[0].ID, cause[0].Reason+"\n"+cause[0].Reproduce)
		}
	}
	if err := appendSummary(os.Getenv("GITHUB_STEP_SUMMARY"), report); err != nil {
		fmt.Fprintln(logged(stderr), "surety: cannot add to the job's summary:", plain.Line(err.Error()))
	}
}

func appendSummary(path string, report harness.Report) error {
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString("\n" + report.Summary())
	return errors.Join(err, file.Close())
}
