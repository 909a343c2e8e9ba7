package proving

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/surety/surety/claims/specs/internal/aside"
	"github.com/surety/surety/claims/specs/internal/jsonfile"
	"github.com/surety/surety/claims/specs/internal/marker"
	"github.com/surety/surety/claims/specs/internal/prooffile"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/gotest"
)

var statusOf = map[marker.Outcome]string{marker.Passed: prooffile.Pass, marker.Failed: prooffile.Fail}

// harvester adds up what each attempt left behind.
type harvester struct {
	Run
	tree    *spec.Tree
	locator *marker.Locator
}

func (h *harvester) harvest(check config.Check, a gate.Attempt) error {
	h.Attempts = append(h.Attempts, a)
	files, unread, err := aside.Take(h.tree.Root)
	h.WroteFiles = h.WroteFiles || len(files) > 0
	reading, unreadable := h.readMarkers(check, a)
	written, failures := h.written(files, check, a), reading.Failures
	for _, p := range written {
		_, fault := prooffile.Path(h.tree, p.Feature, p.Tier)
		if unread = append(unread, fault); !p.Passed() {
			failures++
		}
	}
	doubts := disbelief(a, failures)
	if len(doubts) == 0 {
		doubts = reading.Doubts
	}
	for _, fault := range append(unread, unreadable) {
		if fault != nil {
			// Such a file has been taken away already.
			doubts = append(doubts, strings.Replace(fault.Error(), jsonfile.Remedy, "mend the test runner that wrote it", 1))
		}
	}
	if len(doubts) > 0 {
		if advice := advise(h.tree.Root, check, a); advice != "" {
			doubts = []string{advice}
		}
		h.Doubts = append(h.Doubts, Doubt{Check: a.Label, Reasons: doubts, Output: cmp.Or(reading.Excerpt, printed(a.Stdout, a.Stderr))})
	}
	for _, proofs := range [][]Proof{h.marked(reading, check), written} {
		if ranNothing(a) {
			proofs = slices.DeleteFunc(proofs, Proof.Passed)
		}
		h.join(proofs)
	}
	for _, text := range slices.Concat(a.Warnings, reading.Warnings) {
		h.Warnings = append(h.Warnings, a.Label+": "+text)
	}
	for _, test := range reading.Unmarked {
		h.Unmarked = append(h.Unmarked, Failure{Check: a.Label, Test: test.Test, Package: test.Package, Class: test.Class, Output: test.Output})
	}
	if len(doubts) == 0 && failures == 0 && a.Tests != nil && a.Tests.Failed > 0 {
		h.Unmarked = append(h.Unmarked, Failure{Check: a.Label, Output: printed(a.Stdout, a.Stderr)})
	}
	return err
}

// readMarkers reads JUnit reports only if the gate counted their tests, and so found them all fresh.
// Any other check may print the events of go test, as a script does that calls it.
func (h *harvester) readMarkers(check config.Check, a gate.Attempt) (reading marker.Reading, err error) {
	read := func(path string, use func(*os.File) error) error {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		return use(file)
	}
	if check.Producer != config.ProducerJUnit && a.State != "refused" && a.Receipt != "" {
		err = read(a.Stdout, func(log *os.File) error { return reading.GoTest(log) })
	}
	if check.Producer != config.ProducerJUnit || a.Tests == nil {
		return reading, err
	}
	seen := map[string]bool{}
	for _, glob := range check.Reports {
		reports, err := doublestar.Glob(os.DirFS(h.tree.Root), glob, doublestar.WithFilesOnly(), doublestar.WithFailOnIOErrors())
		for _, report := range reports {
			if path := fspath.Real(h.tree.Root, report); !seen[path] {
				seen[path], err = true, cmp.Or(err, read(path, func(file *os.File) error { return reading.JUnit(report, file) }))
			}
		}
		if err != nil {
			return reading, err
		}
	}
	return reading, nil
}

func (h *harvester) marked(reading marker.Reading, check config.Check) (proofs []Proof) {
	for _, m := range reading.Proofs {
		p := Proof{Package: m.Package, Output: m.Output, Entry: prooffile.Entry{
			Feature: m.Feature, ID: m.ID, Rule: m.Rule, Tier: m.Tier, TestName: m.Test,
			TestFile: h.locator.File(m, check.Cwd), Status: statusOf[m.Outcome],
		}}
		if m.Outcome == marker.Unrun {
			h.Unrun = append(h.Unrun, p)
		} else {
			proofs = append(proofs, p)
		}
	}
	return proofs
}

// written turns proof files into proofs. One that failed is shown with all that its check printed.
func (h *harvester) written(files []prooffile.File, check config.Check, a gate.Attempt) (proofs []Proof) {
	output := sync.OnceValue(func() string { return printed(a.Stdout, a.Stderr) })
	for _, file := range files {
		named := strings.TrimSuffix(file.Path[strings.LastIndex(file.Path, ".proofs-")+len(".proofs-"):], filepath.Ext(file.Path))
		for _, entry := range file.Entries {
			p := Proof{Entry: entry}
			p.TestFile = h.locator.Written(p.TestFile, check.Cwd)
			if p.Tier = cmp.Or(p.Tier, file.Tier, named); !p.Passed() {
				p.Output = output()
			}
			proofs = append(proofs, p)
		}
	}
	return proofs
}

// printed is the start and the end of some logs. It is only shown, so a log that cannot be read is left out.
func printed(logs ...string) string {
	var excerpt gotest.Excerpt
	for _, path := range logs {
		if log, err := os.Open(path); err == nil {
			_, _ = io.Copy(&excerpt, log)
			log.Close()
		}
	}
	return excerpt.String()
}
