package produce

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/internal/config"
)

var errTooDeep = fmt.Errorf("it is past the nesting limit of %d", maxNesting)

func (t *tally) readJSON(source string, in io.Reader, paths config.JSONPaths) {
	data, err := io.ReadAll(in)
	if err != nil {
		t.unusable(reason.OutputUnreadable, "cannot read %s: %v", source, err)
	} else if len(bytes.TrimSpace(data)) == 0 {
		t.unusable(reason.OutputMissing, "%s is empty; the command must write one JSON document there", source)
	} else if err := validateJSON(data); errors.Is(err, io.ErrUnexpectedEOF) {
		t.unusable(reason.OutputCutShort, "%s ends in the middle of its JSON; find what stopped the command", source)
	} else if err != nil {
		t.unusable(reason.OutputMalformed, "%s is not one strict JSON document: %v; let nothing else write there", source, err)
	} else if doc, err := pick(string(data), paths); err != nil {
		t.unusable(reason.OutputMalformed, "%s: %v; mend the path under json", source, err)
	} else {
		t.addDocument(source, doc, paths)
	}
}

// validateJSON comes first because gjson reads a document that is cut short or has a key twice.
func validateJSON(data []byte) error {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data))
	for begun := false; !begun || decoder.StackDepth() > 0; begun = true {
		if _, err := decoder.ReadToken(); err != nil {
			return err
		}
		if decoder.StackDepth() > maxNesting {
			return errTooDeep
		}
	}
	if _, err := decoder.ReadToken(); err != io.EOF { //nolint:errorlint // Only a clean end is io.EOF itself.
		return errors.New("more follows the first value")
	}
	return nil
}

// document is what the declared paths lead to.
type document struct {
	pass           bool
	tests, skipped int
	// The names that passed, and any that the list of skipped tests gives.
	passedNames, skippedNames []string
}

func pick(text string, paths config.JSONPaths) (doc document, err error) {
	pass := gjson.Get(text, paths.Pass)
	if !pass.IsBool() {
		return doc, fmt.Errorf("%s does not lead to true or false", paths.Pass)
	}
	doc.pass = pass.Type == gjson.True
	if doc.tests, _, err = count(text, paths.Tests); err != nil {
		return doc, err
	}
	if paths.Skipped != "" {
		if doc.skipped, doc.skippedNames, err = count(text, paths.Skipped); err != nil {
			return doc, err
		}
	}
	if paths.Passed != "" {
		var n int
		if n, doc.passedNames, err = count(text, paths.Passed); err != nil {
			return doc, err
		} else if n != len(doc.passedNames) {
			return doc, fmt.Errorf("%s does not lead to a list of names", paths.Passed)
		}
	}
	return doc, nil
}

// count reads a whole number or the length of a list, with those of its entries that are strings.
// Only a name or an object stands for one test: any other entry may stand for none, or for many.
func count(text, path string) (int, []string, error) {
	value := gjson.Get(text, path)
	if !value.IsArray() {
		n, err := strconv.ParseUint(value.Raw, 10, 31)
		if err != nil {
			return 0, nil, fmt.Errorf("%s does not lead to a whole number or a list", path)
		}
		return int(n), nil, nil
	}
	var n int
	var names []string
	var err error
	value.ForEach(func(_, entry gjson.Result) bool {
		switch n++; {
		case entry.Type == gjson.String:
			names = append(names, entry.Str)
		case entry.IsArray():
			err = fmt.Errorf("%s leads to a list of lists, which |@flatten at its end would join", path)
		case !entry.IsObject():
			err = fmt.Errorf("%s leads to a list that holds %.20s, and not a name or an object for each test; "+
				"lead to one total, or to the tests themselves, with |@flatten if they are in several lists", path, entry.Raw)
		}
		return err == nil
	})
	return n, names, err
}

func (t *tally) addDocument(source string, doc document, paths config.JSONPaths) {
	for _, name := range doc.passedNames {
		t.saw(name, passed)
	}
	for _, name := range doc.skippedNames {
		t.test(name, skipped, "")
	}
	if !doc.pass {
		t.findings.add(reason.TestsFailed, "%s in %s is false", paths.Pass, source)
	}
	ran := doc.tests - doc.skipped
	unnamed := ran - len(doc.passedNames)
	switch {
	case unnamed < 0:
		t.counts = nil
		t.unusable(reason.CountsContradicted, "%s counts %d tests, but %d skipped and %d passed; mend the paths under json",
			source, doc.tests, doc.skipped, len(doc.passedNames))
	case paths.Passed == "" && doc.pass:
		t.counts = &outcome.Counts{Passed: ran, Skipped: doc.skipped}
	case paths.Passed == "":
		t.counts = nil // Nothing says how many failed.
	case !doc.pass:
		t.counts = &outcome.Counts{Passed: len(doc.passedNames), Failed: unnamed, Skipped: doc.skipped}
	default:
		t.counts = &outcome.Counts{Passed: len(doc.passedNames), Skipped: doc.skipped}
		if unnamed > 0 {
			t.gaps.add(reason.CountsContradicted, "%s says that all is well, but %d of its tests neither passed nor were skipped; check json.skipped", source, unnamed)
		}
	}
}
