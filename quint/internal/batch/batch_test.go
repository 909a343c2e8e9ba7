package batch

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/quint/internal/cli"
)

func TestSplitKeepsEverySampleWithSeedsOfItsOwn(t *testing.T) {
	seeds := map[string]bool{}
	for i, test := range []struct {
		samples, steps int
		sizes          []int
	}{{0, 20, nil}, {1001, 20, []int{500, 500, 1}}, {300, 40, []int{250, 50}}, {2, 50_000, []int{1, 1}}} {
		var sizes []int
		for _, part := range Split(Request{Samples: test.samples, Steps: test.steps, Seed: strconv.Itoa(i)}) {
			sizes = append(sizes, part.Samples)
			assert.Equal(t, part.Samples, part.Keep)
			assert.False(t, seeds[part.Seed[:8]], "seeds must lie far apart")
			seeds[part.Seed[:8]] = true
		}
		assert.Equal(t, test.sizes, sizes)
	}
}

func TestPack(t *testing.T) {
	const bare = `{"vars":["x"],"states":[{"x":"a\nb"}]}`
	trace := `{"#meta":{"timestamp":1},` + "\n" + bare[1:]
	ok := cli.Report{Stage: cli.StageRunning, Status: cli.StatusOK, Clean: true}
	violation := cli.Report{Stage: cli.StageRunning, Status: cli.StatusViolation}
	for name, test := range map[string]struct {
		report cli.Report
		files  []string
		err    string
	}{
		"ok":                   {ok, []string{trace, trace}, ""},
		"violation":            {violation, []string{trace}, ""},
		"too few":              {ok, []string{trace}, "only 1 of 2"},
		"no counterexample":    {violation, nil, "only 0 of 2"},
		"cut short":            {ok, []string{trace, trace[:40]}, "unreadable"},
		"zero states":          {ok, []string{trace, `{"vars":[],"states":[]}`}, "no initial state"},
		"ok and exit 1":        {cli.Report{Stage: cli.StageRunning, Status: cli.StatusOK}, []string{trace, trace}, "stopped"},
		"violation and exit 0": {cli.Report{Stage: cli.StageRunning, Status: cli.StatusViolation, Clean: true}, []string{trace}, "stopped"},
		"observed":             {cli.Report{Stage: cli.StageRunning, Status: "observed", Clean: true}, []string{trace, trace}, "stopped"},
		"another stage":        {cli.Report{Stage: cli.StageParsing, Status: cli.StatusOK, Clean: true}, []string{trace, trace}, "stopped"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for i, text := range test.files {
				require.NoError(t, os.WriteFile(strings.Replace(Template(dir), "{seq}", strconv.Itoa(i), 1), []byte(text), 0o600))
			}
			entry, err := Pack(Request{Keep: 2}, test.report, dir)
			if test.err != "" {
				assert.ErrorContains(t, err, test.err)
				return
			}
			require.NoError(t, err)
			b := Unpack(entry)
			assert.Equal(t, name == "violation", b.Violation)
			require.Len(t, b.Traces, len(test.files))
			assert.Equal(t, bare, string(b.Traces[0]))
		})
	}
}
