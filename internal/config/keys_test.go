package config_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
)

func TestKeysDifferOnlyInMeaning(t *testing.T) {
	keys := func(text string) map[string]string {
		c, err := config.LoadFrom("/p", func(string) (string, []byte, error) {
			return "/p/surety.yaml", []byte("checks: [{label: a, " + text + "}]"), nil
		})
		require.NoError(t, err, text)
		return c.Checks[0].Keys()
	}
	const doc = "run: [x], producer: json, json: "
	for _, c := range []struct{ was, now, differs string }{
		{"run: [x]", `run: ["x"], cwd: ./, timeout: 900s, findingCodes: [1], outputs: [], informational: true`, ""},
		{"run: [x], outputs: [a/, b], env: {A: 1, B: 2}", "env: {B: 2, A: 1}, outputs: [b, 'a/**'], run: [x]", ""},
		{"run: [x], reuse: {probes: [[a, b], [c]]}", "run: [x], reuse: {probes: [[c], [a, b]]}", ""},
		{"run: [x, y, z]", "run: [x, z, y]", "run"},
		{"run: [x, y z]", "run: [x, y, z]", "run"},
		{"run: [x], env: {A: B}", "run: [x], env: {B: A}", "env"},
		{"run: [x]", "run: [x], timeout: 1h", "timeout"},
		{"run: [x]", "run: [x], skipCodes: [2]", "skipCodes"},
		{"run: [x]", "run: [x], allowDaemons: true", "allowDaemons"},
		{"run: [x]", "run: [x], reuse: {}", "reuse"},
		{"run: [x], reuse: {env: [A]}", "run: [x], reuse: {tools: [A]}", "reuse"},
		{"run: [x], reuse: {probes: [[a, b]]}", "run: [x], reuse: {probes: [[b, a]]}", "reuse"},
		{doc + "{pass: a, tests: b}", doc + "{pass: b, tests: a}", "json"},
	} {
		was, now := keys(c.was), keys(c.now)
		maps.DeleteFunc(now, func(key, value string) bool { return was[key] == value })
		assert.Equal(t, slices.DeleteFunc([]string{c.differs}, func(key string) bool { return key == "" }), append([]string{}, slices.Sorted(maps.Keys(now))...), c.now)
	}
}
