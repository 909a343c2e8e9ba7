package findings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/renameio/v2"

	"github.com/surety/surety/harness/internal/outdir"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
)

// A finding's folder holds these files and no others.
const (
	summaryName = "finding.json"
	logName     = "log.txt"
	scriptName  = "reproduce.sh"

	schema = "surety.finding"
)

// summary is one cause of failure.
type summary struct {
	Schema     string `json:"schema"`
	Version    int    `json:"version"`
	Commit     string `json:"commit"`
	Tree       string `json:"tree"`
	Profile    string `json:"profile"`
	Seed       string `json:"seed"`
	Multiplier int    `json:"multiplier"`
	// Reasons holds, by id, each result that the cause failed.
	Reasons   map[string]string `json:"reasons"`
	Trace     string            `json:"trace,omitempty"`
	Reproduce string            `json:"reproduce"`
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9]+`)

func folderName(cause []result.Result) string {
	return fmt.Sprintf("%.60s-%.8s", unsafeInName.ReplaceAllString(cause[0].ID, "-"), digest.Of(cause[0].ID))
}

// Write leaves a folder for each cause of a run's failures, and removes those of earlier runs, but for
// the failures that still stand. It returns each failed result's script.
func (p Place) Write(run, stands result.Run) (map[string]string, error) {
	top := filepath.Join(p.Out, outdir.FindingsName)
	var keep []string
	for _, cause := range stands.Causes(result.Fail) {
		keep = append(keep, folderName(cause))
	}
	scripts := map[string]string{}
	for _, cause := range run.Causes(result.Fail) {
		dir := filepath.Join(top, folderName(cause))
		if err := write(dir, run, cause); err != nil {
			return scripts, fmt.Errorf("storing a finding: %w", err)
		}
		keep = append(keep, folderName(cause))
		for _, r := range cause {
			scripts[r.ID] = filepath.Join(dir, scriptName)
		}
	}
	entries, _ := os.ReadDir(top) // What cannot be listed stays.
	for _, entry := range entries {
		if entry.IsDir() && !slices.Contains(keep, entry.Name()) {
			if err := remove(filepath.Join(top, entry.Name())); err != nil {
				return scripts, fmt.Errorf("removing an old finding: %w", err)
			}
		}
	}
	return scripts, nil
}

func write(dir string, run result.Run, cause []result.Result) error {
	first := cause[0]
	s := summary{
		Schema: schema, Version: 1, Commit: run.Commit, Tree: run.Input.Tree, Profile: run.Profile, Seed: run.Seed,
		Multiplier: run.Multiplier, Reasons: map[string]string{}, Trace: first.Trace, Reproduce: first.Reproduce,
	}
	var log strings.Builder
	for _, r := range cause {
		s.Reasons[r.ID] = r.Reason
		fmt.Fprintf(&log, "%s: %s\n", r.ID, r.Reason)
	}
	fmt.Fprintf(&log, "\n%s\n", strings.TrimRight(first.Detail, "\n"))
	encoded, err := json.Marshal(s, json.Deterministic(true), jsontext.AllowInvalidUTF8(true), jsontext.WithIndent("  "))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	save := func(name, text string) error {
		return renameio.WriteFile(filepath.Join(dir, name), []byte(text), 0o644, renameio.WithTempDir(dir))
	}
	return errors.Join(save(summaryName, string(encoded)+"\n"), save(logName, plain.Text(log.String())), save(scriptName, script(s)))
}

// script is run with sh, since a download may lose a file's mode.
func script(s summary) string {
	return fmt.Sprintf(`#!/bin/sh
# Repeats a finding of surety check. Usage: sh %[1]s [FOLDER OF %[2]s]
OUT=$(CDPATH= cd -- "$(dirname -- "$0")/../.." && pwd) || exit 2
CDPATH= cd -- "${1:-.}" || exit 2
[ -f %[2]s ] || { echo 'Run this in the folder of %[2]s, or name that folder.' >&2; exit 2; }
commit=%[3]s
[ -z "$commit" ] || [ "$commit" = "$(git rev-parse HEAD 2>/dev/null)" ] || echo "This was found on another commit: $commit" >&2
%[4]s
`, scriptName, config.FileName, plain.Command(s.Commit), s.Reproduce)
}

// remove deletes only what write wrote: the output folder may hold the user's files too.
func remove(dir string) error {
	var s summary
	if data, err := os.ReadFile(filepath.Join(dir, summaryName)); err != nil || json.Unmarshal(data, &s) != nil || s.Schema != schema {
		return nil
	}
	for _, name := range []string{scriptName, logName, summaryName} {
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	_ = os.Remove(dir) // It stays if someone has added to it.
	return nil
}
