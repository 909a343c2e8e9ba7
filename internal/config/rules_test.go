package config_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachFaultOfARuleIsNamedWithItsLine(t *testing.T) {
	const sound = `guides: {pattern: ["*.md"], scan: [./A.md], exclude: [{path: kb/, reason: R}]}
rules:
  - {id: r, guide: A.md, starts: Be, digest: new, claims: [c]}
claims:
  - {id: c, statement: S, layer: none, notVerified: [N],
     sources: [{file: A.md, quote: Q}],
     paths: [p]}
assurance: {page: page.md}
`
	c, err := load(t, sound)
	require.NoError(t, err)
	assert.Equal(t, "Guidelines", c.Guides.Heading)
	for _, test := range [][3]string{
		{`["*.md"]`, "[]", ":1: guides: pattern is empty"},
		{`"*.md"`, `"../*.md"`, ":1: guides: pattern"},
		{"./A.md", "A.md, ./A.md", `:1: guides: scan lists "A.md" twice`},
		{"reason: R", "reason: ' '", ":1: guides: reason is empty"},
		{"guide: A.md", "guide: B.md", `:3: rule "r": the guide B.md is not listed`},
		{"starts: Be", "starts: ' '", `:3: rule "r": give either starts`},
		{"starts: Be", "starts: Be, block: b", `:3: rule "r": give either starts`},
		{"digest: new", "digest: ''", `:3: rule "r": digest is empty`},
		{"claims: [c]", "exempt: ' '", `:3: rule "r": give either claims`},
		{"claims: [c]", "claims: [c], exempt: E", `:3: rule "r": give either claims`},
		{"claims: [c]", "claims: [d]", `:3: rule "r": unknown claim "d"`},
		{"layer: none", "layer: none, phase: 1", `:5: claim "c": phase goes with`},
		{"[{file: A.md, quote: Q}]", "[]", `:5: claim "c": sources is empty`},
		{"quote: Q", "quote: ' '", `:6: claim "c": quote is empty`},
		{"paths: [p]", "paths: [../p]", `:7: claim "c": file: "../p" must be a path below the root`},
		{"page.md", "A.md", ":8: assurance: the page A.md is a scanned guide"},
	} {
		_, err := load(t, strings.Replace(sound, test[0], test[1], 1))
		assert.ErrorContains(t, err, test[2])
	}
	for _, again := range []string{"guides: {pattern: [a], scan: [a]}", "assurance: {}"} {
		_, err = load(t, sound+"include: [more.yaml]", "more.yaml", again)
		assert.ErrorContains(t, err, "already declared at more.yaml:1")
	}
}
