package publish

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
)

type counts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type suites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	counts
	Suites []suite `xml:"testsuite"`
}

type suite struct {
	Name string `xml:"name,attr"`
	counts
	Skipped int        `xml:"skipped,attr"`
	Cases   []testCase `xml:"testcase"`
}

type testCase struct {
	Class   string   `xml:"classname,attr"`
	Name    string   `xml:"name,attr"`
	Time    string   `xml:"time,attr"`
	Failure *trouble `xml:"failure"`
	Error   *trouble `xml:"error"`
	Skipped *trouble `xml:"skipped"`
}

type trouble struct {
	Message string `xml:"message,attr"`
	Detail  string `xml:",chardata"`
}

// claimOutcomes leaves out the statuses that are inconclusive.
var claimOutcomes = map[claims.Status]result.Outcome{
	claims.Evidenced: result.Pass, claims.Failing: result.Fail,
	claims.Planned: result.Skipped, claims.NotVerified: result.Skipped, claims.NotRun: result.Skipped,
}

// add makes what is inconclusive an error, since CI systems show a skip as harmless.
func (s *suite) add(r result.Result) {
	c := testCase{Class: s.Name, Name: plain.Line(r.ID), Time: fmt.Sprintf("%.3f", float64(r.Milliseconds)/1000)}
	t := &trouble{plain.Line(r.Reason), plain.Text(strings.TrimSpace(r.Detail + "\n" + r.Reproduce))}
	switch r.Outcome {
	case result.Pass:
	case result.Fail:
		c.Failure, s.Failures = t, s.Failures+1
	case result.Skipped:
		c.Skipped, s.Skipped = t, s.Skipped+1
	default:
		c.Error, s.Errors = t, s.Errors+1
	}
	s.Cases, s.Tests = append(s.Cases, c), s.Tests+1
}

func junit(a claims.Assessment) ([]byte, error) {
	// The outcome is a case of its own, so the file is never green for a check that did not pass.
	check, results, register := suite{Name: "check"}, suite{Name: "results"}, suite{Name: "claims"}
	check.add(result.Result{ID: "outcome", Outcome: a.Outcome, Reason: a.Reason})
	if !a.Full() {
		check.add(result.Result{ID: "full run", Outcome: result.Skipped, Reason: "this is a partial run: it was narrowed, cut short or one shard of several"})
	}
	for _, f := range a.Findings {
		check.add(result.Result{ID: fmt.Sprintf("%s %s:%d", f.Code, f.File, f.Line), Outcome: f.Outcome, Reason: f.Message})
	}
	for _, r := range a.Results {
		results.add(r)
	}
	for _, id := range a.Missing {
		results.add(result.Result{ID: id, Reason: "it has no result"})
	}
	for _, c := range a.Claims {
		register.add(result.Result{ID: c.ID, Outcome: claimOutcomes[c.Status], Reason: string(c.Status) + ": " + c.Reason, Detail: c.Statement})
	}
	all := suites{Name: "surety", Suites: []suite{check, results, register}}
	for _, s := range all.Suites {
		all.counts = counts{all.Tests + s.Tests, all.Failures + s.Failures, all.Errors + s.Errors}
	}
	data, err := xml.MarshalIndent(all, "", "  ")
	return append([]byte(xml.Header), data...), err
}
