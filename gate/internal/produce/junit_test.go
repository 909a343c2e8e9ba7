package produce

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/internal/config"
)

const goodSuite = `<testsuite name="s" tests="1" failures="0"><testcase classname="c" name="café"/></testsuite>`

func junitSpec(required ...string) Spec {
	return Spec{Producer: config.ProducerJUnit, FindingCodes: []int{1}, Reports: []string{"out/**/*.xml"}, RequiredTests: required}
}

func junitResult(t *testing.T, report string, required ...string) outcome.Result {
	t.Helper()
	return attempt(t, junitSpec(required...), 0, "", "out/r.xml", report)
}

// sample is a report from the named runner, less its stack traces, paths and system properties.
func sample(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".xml")
	require.NoError(t, err)
	return string(text)
}

func TestRealJUnitReports(t *testing.T) {
	for name, want := range map[string]struct {
		passed, failed, skipped, warnings int
		firstFailed                       string
	}{
		"pytest-pass":    {3, 0, 2, 1, ""},
		"pytest-fail":    {3, 4, 2, 2, "test_cart:test_broken"},
		"node-pass":      {5, 0, 3, 0, ""},
		"node-fail":      {5, 1, 2, 1, "test:broken"},
		"gradle-pass":    {4, 0, 1, 0, ""},
		"gradle-fail":    {2, 2, 1, 1, "shop.CartTest:broken"},
		"surefire-pass":  {4, 0, 1, 0, ""},
		"surefire-retry": {4, 0, 1, 1, ""},
		"surefire-fail":  {2, 2, 1, 1, "shop.CartTest:broken"},
		"gotestsum-pass": {3, 0, 1, 0, ""},
		"gotestsum-fail": {2, 1, 1, 1, "example.com/shop:TestBroken"},
	} {
		t.Run(name, func(t *testing.T) {
			report := sample(t, name)
			result := junitResult(t, report)
			assert.Equal(t, &outcome.Counts{Passed: want.passed, Failed: want.failed, Skipped: want.skipped}, result.Tests)
			assert.Len(t, result.Warnings, want.warnings)
			if want.failed == 0 {
				assert.Equal(t, "pass", brief(t, result))
			} else {
				require.Equal(t, "fail tests-failed", brief(t, result))
				assert.Equal(t, want.firstFailed, result.Failed[0])
			}
			assert.Equal(t, "error output-cut-short", brief(t, junitResult(t, report[:strings.LastIndex(report, "</")])))
		})
	}
	assert.Equal(t, outcome.Skip{Name: "test_cart:test_remote", Reason: "no network"}, junitResult(t, sample(t, "pytest-pass")).Skipped[0])
}

func TestJUnitBadTwins(t *testing.T) {
	require.Equal(t, "pass", brief(t, junitResult(t, goodSuite)))
	for _, c := range []struct{ old, wrong, want string }{
		{goodSuite, "", "error output-missing"},
		{goodSuite, "<?xml version=\"1.0\"?>\n", "error output-missing"},
		{goodSuite, "1 test passed", "error output-malformed"},
		{goodSuite, "<html>" + goodSuite + "</html>", "error output-malformed"},
		{goodSuite, goodSuite + goodSuite, "error output-malformed"},
		{goodSuite, goodSuite + "FAILED", "error output-malformed"},
		{goodSuite, "<testsuites/>", "error no-tests"},
		{goodSuite, `<testsuite failures="2"/>`, "error counts-contradicted no-tests"},
		{goodSuite, `<testsuites errors="1">` + goodSuite + "</testsuites>", "error counts-contradicted"},
		{goodSuite, `<?xml version="1.0" encoding="runes"?>` + goodSuite, "error output-malformed"},
		{goodSuite, `<!DOCTYPE a [<!ENTITY e "x">]><testsuite><testcase name="&e;"/></testsuite>`, "error output-malformed"},
		{"café", "caf\xe9", "error output-malformed"},
		{`failures="0"`, `failures="2"`, "error counts-contradicted"},
		{`failures="0"`, `failures="2" failures="0"`, "error counts-contradicted"},
		{`failures="0"`, `skipped="1"`, "error counts-contradicted"},
		{`failures="0"`, `failures="-1"`, "error output-malformed"},
		{`tests="1"`, `tests="2"`, "error counts-contradicted"},
		{"/>", "><failure/></testcase>", "fail tests-failed"},
		{"/>", "><error/></testcase>", "fail tests-failed"},
		{"/>", "><rerunFailure/></testcase>", "fail tests-failed"},
		{"/>", "><failure/><skipped/></testcase>", "fail tests-failed"},
		{"/>", ` status="failed"/>`, "fail tests-failed"},
		{"/>", "/><error/>", "fail tests-failed"},
		{"/>", "/><!-- fail 1 -->", "fail tests-failed"},
		{"/>", "/><!-- pass 0 -->", "error counts-contradicted"},
		{"/>", "><skipped/></testcase>", "error all-tests-skipped"},
		{"/>", ` status="notrun"/>`, "error all-tests-skipped"},
		{"/>", "/>" + strings.Repeat("<a>", 256) + strings.Repeat("</a>", 256), "error output-malformed"},
		{"/>", "/>" + strings.Repeat("<a>", 255) + strings.Repeat("</a>", 255), "pass"},
		{"/>", "><system-out><![CDATA[<failure/>]]></system-out></testcase>", "pass"},
	} {
		assert.Equal(t, c.want, brief(t, junitResult(t, strings.Replace(goodSuite, c.old, c.wrong, 1))), "%.100s", c.wrong)
	}
}

func TestJUnitEncodings(t *testing.T) {
	declared := func(name string) string { return `<?xml version="1.0" encoding="` + name + `"?>` + "\r\n" + goodSuite }
	reports := []string{"\ufeff" + declared("UTF-8"), strings.Replace(declared("ISO-8859-1"), "é", "\xe9", 1)}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		// PowerShell redirects as UTF-16, whatever the text declares.
		for _, name := range []string{"UTF-16", "utf-8"} {
			report, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(declared(name))
			require.NoError(t, err)
			reports = append(reports, report)
		}
	}
	for _, report := range reports {
		assert.Equal(t, "pass", brief(t, junitResult(t, report, "café")), "%q", report)
	}
}

func TestRequiredTestsMustPass(t *testing.T) {
	const missing, skipped = "error required-test-missing", "error required-test-skipped"
	namesakes := `<testsuite><testcase classname="a" name="put()"/><testcase classname="b" name="put()"><skipped/></testcase></testsuite>`
	pytest, node := sample(t, "pytest-pass"), sample(t, "node-pass")
	for _, c := range []struct{ report, name, want string }{
		{pytest, "test_add", "pass"},
		{pytest, "test_cart.test_add", "pass"},
		{pytest, "test_cart.TestCart:test_total", "pass"},
		{pytest, `test_total[\xe9]`, "pass"},
		{pytest, "test_total[2]", missing},
		{pytest, "test_ad", missing},
		{pytest, "other.test_add", missing},
		{pytest, "test_remote", skipped},
		{node, "empty:is free", "pass"},
		{node, "cart:is free", missing},
		{node, "later", skipped},
		{namesakes, "a.put", "pass"},
		{namesakes, "put", skipped},
	} {
		result := junitResult(t, c.report, c.name)
		if assert.Equal(t, c.want, brief(t, result), c.name) && c.want != "pass" {
			assert.Contains(t, result.Diagnostics[0], c.name)
		}
	}
}

func FuzzJUnit(f *testing.F) {
	paths, err := filepath.Glob("testdata/*.xml")
	require.NoError(f, err)
	for _, path := range paths {
		report, err := os.ReadFile(path)
		require.NoError(f, err)
		f.Add(string(report))
	}
	f.Add(goodSuite)
	rootEnd := regexp.MustCompile(`</testsuites?>\s*$`)
	judge := func(report string) outcome.Result {
		tally := newTally()
		tally.readJUnit("r.xml", strings.NewReader(report))
		return conclude(tally, 0, junitSpec())
	}
	f.Fuzz(func(t *testing.T, report string) {
		result := judge(report)
		if brief(t, result) != "pass" {
			return
		}
		require.Positive(t, result.Tests.Passed)
		require.Zero(t, result.Tests.Failed)
		require.NotEqual(t, outcome.Pass, judge(report+report).Outcome)
		// No report passes without the end of its root, or with a failure before that end.
		if at := rootEnd.FindStringIndex(report); at != nil {
			end := at[0]
			require.NotEqual(t, outcome.Pass, judge(report[:end]).Outcome)
			require.NotEqual(t, outcome.Pass, judge(report[:end]+"<testcase><failure/></testcase>"+report[end:]).Outcome)
		}
	})
}
