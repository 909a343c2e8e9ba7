// Package produce turns what a command left behind into pass, fail, skipped or error.
//
// A Reader gathers: it opens files and asks Go for its flags. The parsers add what they are given
// to a tally, and conclude alone decides. Neither of those touches the system.
package produce

import (
	"context"
	"io"
	"time"

	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/internal/config"
)

// Version changes whenever a producer could conclude otherwise from the same output.
const Version = "3"

// Spec is how to read one check's output.
type Spec struct {
	Producer                string
	FindingCodes, SkipCodes []int
	// Reports are globs relative to the Root of the [Setting].
	Reports       []string
	JSON          *config.JSONPaths
	RequiredTests []string
	// OtherReports are those of the project's other checks, which may be running too.
	OtherReports []OtherReport
}

// OtherReport is a glob in the reports of another check.
type OtherReport struct{ Label, Glob string }

// Setting is where and how the command is about to run.
type Setting struct {
	Root, Cwd string // absolute
	Argv      []string
	Env       []string // all of the command's environment
	// DeclaredGoFlags is GOFLAGS as the check's own env sets it, if it does.
	DeclaredGoFlags string
}

// Reader reads the output of one attempt.
type Reader struct {
	spec Spec
	root string
	// earlier holds, by real path, when each report that predates the attempt was written.
	earlier map[string]time.Time
	start   time.Time
	tally   *tally
}

// Before notes what must be known before the command starts: the reports that already exist, and
// the flags that Go would add. It may run a subprocess.
func Before(ctx context.Context, spec Spec, setting Setting) *Reader {
	r := &Reader{spec: spec, root: setting.Root, tally: newTally()}
	for _, name := range spec.RequiredTests {
		r.tally.require(name, withImportPath(setting.Root, name))
	}
	if spec.Producer != config.ProducerExitCode {
		r.askGoFlags(ctx, setting)
		r.noteEarlierReports(ctx)
	}
	r.start = time.Now()
	return r
}

// Read normalises a command that exited by itself with this code, and whose stdout is in the file
// at stdoutLog. It is called once.
func (r *Reader) Read(exitCode int, stdoutLog string) outcome.Result {
	t := r.tally
	switch r.spec.Producer {
	case config.ProducerExitCode:
	case config.ProducerGoTest:
		r.readLog(stdoutLog, noLimit, t.readGoTest)
	case config.ProducerJUnit:
		r.readReports(r.findReports(), junitLimit, t.readJUnit)
	case config.ProducerJSON:
		r.readDocument(stdoutLog)
	default:
		t.unusable(reason.UnknownProducer, "there is no producer %q", r.spec.Producer)
	}
	return conclude(t, exitCode, r.spec)
}

// Packages are the Go packages that the output names, once it is read.
func (r *Reader) Packages() []string { return r.tally.packages }

func (r *Reader) readDocument(stdoutLog string) {
	if r.spec.JSON == nil {
		r.tally.unusable(reason.UnknownProducer, "the producer json needs the paths pass and tests")
		return
	}
	parse := func(source string, in io.Reader) { r.tally.readJSON(source, in, *r.spec.JSON) }
	if len(r.spec.Reports) == 0 {
		r.readLog(stdoutLog, jsonLimit, parse)
	} else if reports := r.findReports(); len(reports) > 1 {
		r.tally.unusable(reason.OutputMalformed, "the producer json reads one report, and %d match; narrow the glob in reports", len(reports))
	} else {
		r.readReports(reports, jsonLimit, parse)
	}
}
