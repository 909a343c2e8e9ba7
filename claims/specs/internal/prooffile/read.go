package prooffile

import (
	"errors"
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/fspath"
)

// Read returns the proof files that count. Of several with one name that is the one beside the
// spec, else the newest. It warns of the others, and of entries whose spec, rule or test file is gone.
func Read(t *spec.Tree) ([]File, []spec.Warning, error) {
	chosen := map[string]string{}
	for _, file := range t.ProofFiles {
		if rival, ok := chosen[path.Base(file)]; !ok || outranks(t, file, rival) {
			chosen[path.Base(file)] = file
		}
	}
	var files []File
	var warnings []spec.Warning
	var faults []error
	for _, file := range t.ProofFiles {
		if winner := chosen[path.Base(file)]; winner != file {
			warnings = append(warnings, spec.Warning{File: file, Message: "ignored in favour of " + winner + "; delete it"})
			continue
		}
		f, err := ReadFile(t.Root, file)
		files, warnings, faults = append(files, f), append(warnings, orphans(t, f)...), append(faults, err)
	}
	if err := errors.Join(faults...); err != nil {
		return nil, nil, err
	}
	return files, warnings, nil
}

// Pool joins the entries of all tiers.
func Pool(files []File) []Entry {
	var entries []Entry
	for _, f := range files {
		entries = append(entries, f.Entries...)
	}
	return entries
}

func outranks(t *spec.Tree, file, rival string) bool {
	base := path.Base(file)
	if s := t.Named(base[:strings.LastIndex(base, ".proofs-")]); s != nil {
		if home := path.Dir(s.Path); home == path.Dir(file) || home == path.Dir(rival) {
			return home == path.Dir(file)
		}
	}
	a, errA := os.Stat(t.Abs(file))
	b, errB := os.Stat(t.Abs(rival))
	return errA == nil && errB == nil && a.ModTime().After(b.ModTime())
}

func orphans(t *spec.Tree, f File) []spec.Warning {
	var warnings []spec.Warning
	said, looked := map[string]bool{}, map[string]bool{}
	for _, e := range f.Entries {
		var message string
		if s := t.Named(e.Feature); s == nil {
			message = fmt.Sprintf("it has proofs of %q, which is no spec", e.Feature)
		} else if _, ok := s.Rule(e.Rule); !ok {
			message = fmt.Sprintf("%s names %s, which %s does not have", e.ID, e.Rule, s.Path)
		} else if !looked[e.TestFile] {
			looked[e.TestFile] = true
			if _, err := os.Stat(fspath.Real(t.Root, e.TestFile)); err != nil {
				message = fmt.Sprintf("the test file %q does not exist, so no receipt covers it", e.TestFile)
			}
		}
		if message != "" && !said[message] {
			warnings, said[message] = append(warnings, spec.Warning{File: f.Path, Message: message}), true
		}
	}
	return warnings
}
