package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/internal/result"
)

func TestADetailLosesOnlyWhatItsSectionSays(t *testing.T) {
	const (
		logged   = "    a_test.go:3: hello\n"
		headline = "    a_test.go:9: replay of m: setup: no state\n"
		steps    = "        steps:\n           0 init\n"
		trace    = "        trace:\n          t.json\n        to replay only this trace:\n          go test\n"
		verdict  = "--- FAIL: TestM (0.01s)\nFAIL\n"
	)
	for name, c := range map[string]struct{ reason, detail, want string }{
		"with a trace":   {"setup: no state", logged + headline + steps + trace + verdict, logged + "steps:\n   0 init\n"},
		"without one":    {"setup: no state", headline + verdict, ""},
		"another reason": {"TestM failed", headline + verdict, headline + verdict},
		"no replay":      {"TestM failed", logged + verdict, logged + verdict},
	} {
		assert.Equal(t, c.want, detailOf(result.Result{Reason: c.reason, Detail: c.detail, Reproduce: "go test"}), name)
	}
}
