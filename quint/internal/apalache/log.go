package apalache

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/internal/proc"
)

const (
	exitViolation = 12

	maxLine = 16 << 20
	// keptLines and keptWidth bound what is held of a log. Both are well above any exact outcome.
	keptLines, keptWidth = 20, 400

	banner = "# APALACHE version: " + pins.ApalacheVersion + " | build: " + pins.ApalacheBuild
)

var (
	// A line that holds one of these anywhere must be, as a whole, the next line of the outcome.
	telling = regexp.MustCompile(`APALACHE version:|The outcome is:|Checker reports no error|EXITCODE:`)
	// stamp is the level and time with which a logger may end a line.
	stamp = regexp.MustCompile(`\s[A-Z]@\d\d:\d\d:\d\d\.\d+$`)
)

// transcript is what is kept of a log.
type transcript struct{ told, tail []string }

func scan(log io.Reader) (transcript, error) {
	var t transcript
	lines := bufio.NewScanner(log)
	lines.Buffer(nil, maxLine)
	for lines.Scan() {
		line := strings.TrimRight(stamp.ReplaceAllString(lines.Text(), ""), " ")
		kept := fmt.Sprintf("%.*s", keptWidth, line)
		if len(t.told) < keptLines && telling.MatchString(line) {
			t.told = append(t.told, kept)
		}
		t.tail = append(t.tail[max(0, len(t.tail)+1-keptLines):], kept)
	}
	return t, lines.Err()
}

// outcome returns an error unless the exit and the log are exactly those of a pass or a violation.
func (t transcript) outcome(exit proc.Exit, length int) (violated bool, err error) {
	var want []string
	switch {
	case exit.Is(0):
		want = []string{banner, "The outcome is: NoError", "Checker reports no error up to computation length " + strconv.Itoa(length), "EXITCODE: OK"}
	case exit.Is(exitViolation):
		want = []string{banner, "The outcome is: Error", "EXITCODE: ERROR (12)"}
	case exit.TimedOut:
		return false, fmt.Errorf("the call to Apalache %s: raise the timeout or lower the length", exit)
	default:
		return false, fmt.Errorf("the call to Apalache gave no outcome: %s", exit)
	}
	if slices.Equal(t.told, want) {
		return exit.Is(exitViolation), nil
	}
	i := 0
	for i < min(len(t.told), len(want)) && t.told[i] == want[i] {
		i++
	}
	return false, fmt.Errorf("the call to Apalache ended with %s, but its log has %s where %s belongs", exit, lineAt(t.told, i), lineAt(want, i))
}

func lineAt(lines []string, i int) string {
	if i == len(lines) {
		return "nothing"
	}
	return strconv.Quote(lines[i])
}
