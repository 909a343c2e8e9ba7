// Package findings makes an output folder stand alone: a copy of it on another machine, beside
// another checkout, still shows and repeats each failure.
package findings

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/surety/surety/harness/internal/outdir"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
)

// outWord stands for the output folder in a stored command.
const outWord = `"$OUT"`

// Place is where a check runs: its root and its output folder, both absolute.
type Place struct{ Root, Out string }

// Portable moves a result's trace into the output folder, and takes the names of this machine's
// folders out of its text.
func (p Place) Portable(r result.Result) result.Result {
	if r.Trace != "" {
		r = p.TakeTrace(r, filepath.Dir(r.Trace), filepath.Base(r.Trace))
	}
	if r.Outcome != result.Pass {
		r.Reason, r.Detail, r.Reproduce = p.rewrite(r.Reason), p.rewrite(r.Detail), p.rewrite(r.Reproduce)
	}
	return r
}

func (p Place) rewrite(text string) string {
	quoted := func(dir string) string { return strings.ReplaceAll(dir, "'", `'\''`) }
	// The output folder comes first, as it may lie below the root.
	for _, swap := range [][2]string{
		{"'" + quoted(p.Out), outWord + "'"}, {p.Out, outWord},
		{"'" + quoted(p.Root), "'."}, {p.Root, "."},
	} {
		// Only a whole folder counts: /src is not in /go/src, nor in /src2.
		folder := regexp.MustCompile(`(^|[\s="(\[])` + regexp.QuoteMeta(strings.ToValidUTF8(swap[0], "\uFFFD")) + `($|[\s/'":)\]])`)
		text = folder.ReplaceAllString(text, "${1}"+strings.ReplaceAll(swap[1], "$", "$$")+"${2}")
	}
	return text
}

// TakeTrace gives a result a copy, in the output folder, of the trace with that name below dir. A
// finding outlives the loss of its trace.
func (p Place) TakeTrace(r result.Result, dir, name string) result.Result {
	r.Trace = path.Join(outdir.TracesName, path.Base(name))
	if err := copyFile(filepath.Join(p.Out, r.Trace), dir, name); err != nil {
		r.Trace, r.Reproduce = "", ""
		r.Detail += "\nThe trace could not be kept: " + plain.Line(err.Error())
	}
	return r
}

func copyFile(to, dir, name string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if info, err := root.Stat(name); err != nil {
		return err
	} else if !info.Mode().IsRegular() || !strings.HasSuffix(name, ".itf.json") {
		return fmt.Errorf("%s is not a trace", name)
	}
	from, err := root.Open(name)
	if err != nil {
		return err
	}
	defer from.Close()
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	pending, err := renameio.NewPendingFile(to, renameio.WithTempDir(filepath.Dir(to)), renameio.WithPermissions(0o644))
	if err != nil {
		return err
	}
	if _, err = io.Copy(pending, from); err == nil {
		err = pending.CloseAtomicallyReplace()
	}
	return errors.Join(err, pending.Cleanup())
}

// Located is the inverse of Portable, for those who read a run where its output folder now is.
func (p Place) Located(run result.Run) result.Run {
	out := p.Out
	if relative, err := filepath.Rel(p.Root, out); err == nil && filepath.IsLocal(relative) {
		out = relative
	}
	spell := strings.NewReplacer(outWord, plain.Command(out))
	run.Results = slices.Clone(run.Results)
	for i := range run.Results {
		r := &run.Results[i]
		r.Reason, r.Detail, r.Reproduce = spell.Replace(r.Reason), spell.Replace(r.Detail), spell.Replace(r.Reproduce)
		if filepath.IsLocal(r.Trace) {
			r.Trace = filepath.Join(p.Out, r.Trace)
		}
	}
	return run
}
