package mutants

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/digest"
)

// variant is a Go file with a mutant applied.
type variant struct {
	source []byte
	// marker is in a binary only if source was compiled into it.
	marker []byte
	// line is where the change starts.
	line int
}

// apply makes the mutant's change. Line endings are no part of the match, as
// they are no part of the program.
func apply(m config.Mutant, original []byte) (variant, error) {
	source, search := unixLines(string(original)), unixLines(m.Search)
	at := strings.Index(source, search)
	if at < 0 {
		return variant{}, fmt.Errorf("search matches nothing in %s; update the mutant at %s", m.File, m.Pos)
	}
	lineOf := func(offset int) int { return 1 + strings.Count(source[:offset], "\n") }
	if last := strings.LastIndex(source, search); last != at {
		return variant{}, fmt.Errorf("search matches more than once in %s (lines %d and %d); lengthen it at %s",
			m.File, lineOf(at), lineOf(last), m.Pos)
	}
	mutated := source[:at] + unixLines(m.Replace) + source[at+len(search):]
	if mutated == source {
		return variant{}, fmt.Errorf("the mutant at %s changes nothing", m.Pos)
	}

	// The linker keeps the marker because an init uses it. It needs no import and
	// prints nothing. It depends only on the content, so go can cache the build, and
	// it is written with an escape, so a binary that embeds the file does not hold it.
	id := digest.Of(m.File, mutated)[:32]
	mutated += fmt.Sprintf("\nvar mutant%[1]s = \"\\x00mutant%[1]s\"\n\nfunc init() { mutant%[1]s += \".\" }\n", id)
	return variant{source: []byte(mutated), marker: []byte("\x00mutant" + id), line: lineOf(at)}, nil
}

func unixLines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// diff shows the change as removed and added lines.
func diff(m config.Mutant, line int) string {
	marked := func(sign, text string) string {
		return sign + strings.ReplaceAll(strings.TrimSuffix(unixLines(text), "\n"), "\n", "\n"+sign)
	}
	return fmt.Sprintf("%s:%d: %s\n%s\n%s", m.File, line, strings.TrimSpace(m.Defect), marked("- ", m.Search), marked("+ ", m.Replace))
}

const scanChunk = 1 << 20

// compiledInto reports whether the variant is part of the binary at path.
func (v variant) compiledInto(path string) (bool, error) {
	binary, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer binary.Close()
	window := make([]byte, scanChunk+len(v.marker))
	for offset := int64(0); ; offset += scanChunk {
		n, err := binary.ReadAt(window, offset)
		switch {
		case bytes.Contains(window[:n], v.marker):
			return true, nil
		case errors.Is(err, io.EOF):
			return false, nil
		case err != nil:
			return false, err
		}
	}
}
