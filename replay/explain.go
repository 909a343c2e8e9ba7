package replay

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/renameio/v2"

	"github.com/surety/surety/internal/cache"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/rerun"
	"github.com/surety/surety/internal/value"
)

// packageDir is where go test started this binary, whatever a test has done since.
var packageDir, _ = os.Getwd()

// fail tells the harness and the reader why the replay failed, and ends the test.
func (s *session) fail(t *testing.T, f *failure) {
	t.Helper()
	report := replayreport.Failure{Model: s.model.Name, Kind: f.kind, Message: f.message, Step: f.step}
	var b strings.Builder
	if f.path.Trace == nil {
		fmt.Fprintf(&b, "replay of %s: %s: %s\n", s.model.Name, f.kind, f.message)
	} else {
		fmt.Fprintf(&b, "replay of %s: %s at step %d: %s\n", s.model.Name, f.kind, f.step, f.message)
		section(&b, "steps", stepsSoFar(f))
		section(&b, "stack", f.stack)
		section(&b, "the driver's log", f.log)
		if file, err := s.save(f.path); err != nil {
			fmt.Fprintf(&b, "the trace could not be saved: %v\n", err)
		} else {
			report.Trace, report.Command = file, s.command(t.Name(), file, f.path)
			section(&b, "trace", report.Trace)
			section(&b, "to replay only this trace", report.Command)
		}
	}
	t.Attr(replayreport.KeyFailure, replayreport.Encode(report.Shortened()))
	t.Fatal(plain.Text(strings.TrimSuffix(b.String(), "\n")))
}

func section(b *strings.Builder, title, text string) {
	if text == "" {
		return
	}
	b.WriteString(title + ":\n")
	for line := range strings.Lines(text) {
		b.WriteString("  " + strings.TrimSuffix(line, "\n") + "\n")
	}
}

func stepsSoFar(f *failure) string {
	var b strings.Builder
	for i, s := range f.path.States[:f.step+1] {
		fmt.Fprintf(&b, "%2d %s\n", i, value.Call(s.Action, s.Picks))
	}
	return b.String()
}

// save writes a path under a name made from its content, so that runs at the same time cannot clash.
func (s *session) save(p path) (string, error) {
	var content bytes.Buffer
	if err := p.Write(&content); err != nil {
		return "", err
	}
	dir, err := s.traceDir()
	if err != nil {
		return "", err
	}
	file := filepath.Join(dir, fmt.Sprintf("%s-%.12s.itf.json", s.model.Name, digest.Bytes(content.Bytes())))
	return file, renameio.WriteFile(file, content.Bytes(), 0o644, renameio.WithTempDir(dir))
}

// traceDir is outside the checkout unless asked otherwise: a failing test must not change its own input.
func (s *session) traceDir() (string, error) {
	if out := os.Getenv(replayreport.EnvOut); out != "" {
		return s.resolve(out), os.MkdirAll(s.resolve(out), 0o755)
	}
	return cache.Dir("replay")
}

// command returns a shell command that replays one saved trace from any folder.
func (s *session) command(test, file string, p path) string {
	env := replayreport.EnvTrace + "=" + plain.Command(file)
	if p.defect != "" {
		env += " " + replayreport.EnvDefect + "=" + plain.Command(fmt.Sprintf("%s@%d", p.defect, p.departs))
	}
	env += rerun.Settings()
	args := []string{"go", "test", "-C", packageDir, "-count=1"}
	if s.model.Race {
		args = append(args, "-race")
	}
	if len(s.model.Tags) > 0 {
		args = append(args, "-tags", strings.Join(s.model.Tags, ","))
	}
	return env + " " + plain.Command(append(args, "-run", gotest.Pattern(test))...)
}
