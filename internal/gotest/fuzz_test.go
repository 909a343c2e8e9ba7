package gotest_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/surety/surety/internal/gotest"
)

func FuzzParser(f *testing.F) {
	f.Add(stream("start", "run TestA", "run TestA/b", "skip TestA/b", "pass TestA", "run TestB", "pass TestB", "pass"))
	f.Add(stream("run TestA", "fail TestA", "fail", "run TestA", "pass TestA", "pass"))
	f.Add(`{"Action":"output","Package":"p","Output":"x\u0016=== ATTR  T k v\n"}` + "\n" + `{"Action":"build-fail","ImportPath":"q"}` + "\n")
	f.Fuzz(func(t *testing.T, text string) {
		var whole gotest.Parser
		_, _ = whole.Write([]byte(text))
		report, err := whole.Finish()
		inPieces, pieceErr := parse(text)
		require.Equal(t, err, pieceErr)
		require.Equal(t, report.Packages, inPieces.Packages)
		if err != nil {
			return
		}
		// A test passes only if the stream says that it ran and passed, and never that it failed.
		said := map[[3]string]bool{}
		for line := range strings.Lines(text) {
			e := gjson.Parse(line).Map()
			said[[3]string{e["Action"].Str, e["Package"].Str, e["Test"].Str}] = true
		}
		for _, pkg := range report.Packages {
			require.NotEqual(t, gotest.Unfinished, pkg.Status)
			require.Equal(t, said[[3]string{"fail", pkg.Path}], pkg.Status == gotest.Failed)
			for _, test := range pkg.Tests {
				says := func(action string) bool { return said[[3]string{action, pkg.Path, test.Name}] }
				require.True(t, test.Status != gotest.Passed || says("run") && says("pass") && !says("fail"), test.Name)
			}
		}
	})
}
