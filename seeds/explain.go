package seeds

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/leanovate/gopter"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/propreport"
	"github.com/surety/surety/internal/rerun"
)

// failure is a case that did not hold. Entry is set if it came from the corpus.
type failure struct {
	testCase
	outcome
	entry *config.CorpusEntry
	note  string
}

const (
	noteFailedTest = "The property failed the test itself. Return false or a message, and its input is shrunk and shown."
	noteFlaky      = "The same case did not fail again, so the code or the property depends on more than its input."
	noteUnshrunk   = "No shrinker found a smaller input. A Map to another type loses the shrinker: generate the parts, and build the value in the property."
)

// explain tells the harness how to repeat the failure, and returns the message for the reader.
func (s *session) explain(f failure) string {
	s.t.Attr(propreport.KeyFailure, plain.Line(s.command(f.testCase, s.project.folder)))
	var b strings.Builder
	fmt.Fprintf(&b, "property %s does not hold\n", s.identity)
	section := func(title, text string) {
		if text = strings.TrimSpace(text); text != "" {
			fmt.Fprintf(&b, "%s:\n  %s\n", title, strings.ReplaceAll(text, "\n", "\n  "))
		}
	}
	section("why", strings.Join(slices.DeleteFunc(f.Labels, func(label string) bool { return label == "" }), "\n"))
	if f.Error != nil {
		section("error", f.Error.Error())
	}
	section("stack", string(f.ErrorStack))
	for i, arg := range f.Args {
		section(strings.TrimSpace(fmt.Sprintf("input %d %s", i+1, arg.Label)), arg.ArgFormatted)
	}
	if f.note == "" && len(f.Args) > 0 && !slices.ContainsFunc(f.Args, func(arg *gopter.PropArg) bool { return arg.Shrinks > 0 }) {
		f.note = noteUnshrunk
	}
	section("note", f.note)
	section("to repeat it", s.command(f.testCase, packageDir))
	switch {
	case f.entry != nil:
		section(fmt.Sprintf("it is the corpus entry %s at %s, whose cause was", f.entry.ID, f.entry.Pos), f.entry.Cause)
	case s.project.corpus.File != "":
		section("to keep it, write an example test and add to "+s.project.corpus.File, s.newEntry(f.testCase))
	default:
		section("to keep it, put `corpus: FILE` in "+config.FileName+", and in that file", config.EmptyCorpus)
		section("then write an example test and add to the entries", s.newEntry(f.testCase))
	}
	return plain.Text(strings.TrimSuffix(b.String(), "\n"))
}

// newEntry leaves example and cause empty, so that it is refused until someone has filled them in.
func (s *session) newEntry(c testCase) string {
	property, _ := jsontext.AppendQuote(nil, s.identity.String()) // go test escapes a name that is not UTF-8
	top, _, _ := strings.Cut(s.identity.Name, "/")
	return fmt.Sprintf(`{"id": "%s-%d", "property": %s, "seed": %d, "size": %d, "example": "", "cause": ""}`, top, c.seed, property, c.seed, c.size)
}

func (s *session) command(c testCase, dir string) string {
	args := []string{"go", "test", "-C", dir, "-count=1"}
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range build.Settings {
			if setting.Key == "-race" || setting.Key == "-tags" {
				args = append(args, setting.Key+"="+setting.Value)
			}
		}
	}
	return fmt.Sprintf("%s=%s%s %s", propreport.EnvCase, c, rerun.Settings(), plain.Command(append(args, "-run", gotest.Pattern(s.identity.Name))...))
}
