// Package handoff writes completion receipts from the facts, and holds them against the evidence.
package handoff

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/claims/handoff/internal/facts"
	"github.com/surety/surety/claims/handoff/internal/form"
	"github.com/surety/surety/claims/handoff/internal/glob"
	"github.com/surety/surety/claims/handoff/internal/judge"
	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/textfile"
)

type (
	// Report is the judgement of a receipt. Its Outcome is pass, finding or incomplete.
	Report = judge.Report
	// Judgement is what only a receipt's author can say.
	Judgement = judge.Judgement
)

// UsageError is wrong usage, or a file that is malformed.
type UsageError struct{ error }

// Options say where the facts are. Each may be left empty.
type Options struct {
	Project gate.Project
	// Base is a revision; Policy and Manifest are files.
	Base, Policy, Manifest string
	// Register judges the claims. The file at without, an absolute path or "", must not make their results stale.
	Register func(ctx context.Context, without string) (claims.Assessment, error)
}

func (o Options) gather(ctx context.Context, request facts.Request) (facts.Facts, error) {
	request.Project, request.Base, request.Policy, request.Manifest, request.Register = o.Project, o.Base, o.Policy, o.Manifest, o.Register
	f, err := facts.Gather(ctx, request)
	if err == nil {
		return f, nil
	}
	// Another program's error may quote a command or a file. What leads its line says where.
	lines := strings.Split(err.Error(), "\n")
	for i, line := range lines {
		if place, _, _ := strings.Cut(line, ": "); f.Policies.Holds(place) {
			lines[i] = f.Policies.Redact(place)
		} else if f.Policies.Holds(line) {
			lines[i] = place + ": " + f.Policies.Redact(line)
		}
	}
	if _, invalid := errors.AsType[facts.InvalidError](err); invalid {
		return f, UsageError{errors.New(strings.Join(lines, "\n"))}
	}
	return f, errors.New(strings.Join(lines, "\n"))
}

// Check holds the receipt in a file against the evidence. It writes nothing.
func Check(ctx context.Context, file string, opts Options) (Report, error) {
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
		return Report{}, UsageError{fmt.Errorf("%s is not a regular file", file)}
	}
	text, err := textfile.Read(file, textfile.Receipt)
	var receipt form.Receipt
	if err == nil {
		receipt, err = form.Parse(file, text)
	}
	if err != nil {
		return Report{}, UsageError{err}
	}
	f, err := opts.gather(ctx, facts.Request{File: file, Receipt: receipt})
	if err != nil {
		return Report{}, err
	}
	return judge.Check(file, text, receipt, f), nil
}

// Target says how and where a receipt is written.
type Target struct {
	// Format is markdown, v1, v2, audit, or json, which is v2 with a policy and v1 without.
	Format string
	// File must not exist. If it is empty the caller writes the text, and Redirect may say to which file.
	File     string
	Redirect fs.FileInfo
}

// Written is a new receipt.
type Written struct {
	Text []byte
	// Notes say what stands between it and a pass.
	Notes []string
}

// New writes a receipt from the facts and its author's judgement.
func New(ctx context.Context, to Target, by Judgement, opts Options) (Written, error) {
	if err := errors.Join(to.validate(), validate(by)); err != nil {
		return Written{}, UsageError{err}
	}
	f, err := opts.gather(ctx, facts.Request{File: to.File, Redirect: to.Redirect})
	if err != nil {
		return Written{}, err
	} else if f.Moved {
		return Written{}, errors.New("the files changed while they were read; try again")
	}
	_, withPolicy := f.Policies.Current()
	format, err := to.form(withPolicy)
	if err != nil {
		return Written{}, UsageError{err}
	}
	draft := judge.Draft(f, by, time.Now())
	w := Written{Notes: judge.Notes(draft, f)}
	if w.Text, err = draft.Write(format); err != nil || to.File == "" {
		return w, err
	}
	return w, create(to.File, w.Text)
}

func (t Target) validate() error {
	_, err := os.Lstat(t.File)
	switch format := form.Form(t.Format); {
	case err == nil:
		return fmt.Errorf("%s exists, and is never overwritten; remove it, or name another", t.File)
	case format == form.Markdown && strings.HasSuffix(strings.ToLower(t.File), ".json"):
		return errors.New("a file named .json cannot hold Markdown")
	case !slices.Contains([]form.Form{form.Markdown, "json", form.V1, form.V2, form.Audit}, format):
		return errors.New("--format is markdown, json, v1, v2 or audit")
	}
	return nil
}

func (t Target) form(withPolicy bool) (form.Form, error) {
	switch format := form.Form(t.Format); {
	case format == "json" && withPolicy:
		return form.V2, nil
	case format == "json":
		return form.V1, nil
	case format == form.V1 && withPolicy:
		return "", errors.New("a policy is in force, and v1 has no place for one; use --format v2")
	case format == form.V2 && !withPolicy:
		return "", errors.New("--format v2 needs a --policy; without one, use --format v1")
	default:
		return format, nil
	}
}

// validate quotes no value, since no policy is read yet.
func validate(by Judgement) error {
	var names []string
	for _, field := range by.Fields {
		name, _, found := strings.Cut(field, "=")
		if !found || form.Key(name) == "" || form.Reserved(name) || slices.Contains(names, form.Key(name)) {
			return errors.New("--field takes NAME=VALUE, once for each name that the form does not have already")
		}
		names = append(names, form.Key(name))
	}
	switch {
	case by.Risk != "" && !slices.Contains(form.Levels, by.Risk):
		return errors.New("--risk is low, medium or high")
	case by.Confidence != "" && !slices.Contains(form.Levels, by.Confidence):
		return errors.New("--confidence is low, medium or high")
	case slices.ContainsFunc(slices.Concat(by.Accepted, by.Excluded), func(path string) bool { return !glob.Valid(path) }):
		return errors.New("--scope and --out-of-scope each take a path or a glob from the top of the checkout, with no .. in it")
	case slices.ContainsFunc(slices.Concat(by.Findings, by.Next, by.FollowUp), func(text string) bool { return strings.TrimSpace(text) == "" }):
		return errors.New("--finding, --next and --follow-up each take some text")
	}
	return nil
}

func create(path string, text []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return UsageError{err}
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}
