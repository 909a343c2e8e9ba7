// Package manual_test holds the project's Markdown files to each other.
package manual_test

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// page is where a Markdown file leads, and the anchors that GitHub gives its headings.
type page struct {
	links   []string
	anchors map[string]bool
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

func parse(t *testing.T, source []byte) page {
	p := page{anchors: map[string]bool{}}
	var heading strings.Builder
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	require.NoError(t, ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			switch node := node.(type) {
			case *ast.Link:
				p.links = append(p.links, string(node.Destination))
			case *ast.Image:
				p.links = append(p.links, string(node.Destination))
			case *ast.Heading:
				heading.Reset()
			case *ast.Text:
				heading.Write(node.Value(source))
			}
		} else if node.Kind() == ast.KindHeading {
			name := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading.String()), ""), " ", "-")
			anchor := name
			for n := 1; p.anchors[anchor]; n++ {
				anchor = fmt.Sprint(name, "-", n)
			}
			p.anchors[anchor] = true
		}
		return ast.WalkContinue, nil
	}))
	return p
}

// brokenLinks returns each relative link that leads to no file or to no heading, as "FILE: LINK".
func brokenLinks(t *testing.T, root fs.FS) []string {
	pages := map[string]page{}
	for _, pattern := range []string{"*.md", "docs/*.md", "examples/*.md"} {
		names, err := fs.Glob(root, pattern)
		require.NoError(t, err)
		for _, name := range names {
			source, err := fs.ReadFile(root, name)
			require.NoError(t, err)
			pages[name] = parse(t, source)
		}
	}
	require.NotEmpty(t, pages["README.md"].links)

	var broken []string
	for name, p := range pages {
		for _, link := range p.links {
			to, err := url.Parse(link)
			require.NoError(t, err, name)
			if to.IsAbs() {
				continue
			}
			target := name
			if to.Path != "" {
				target = path.Join(path.Dir(name), to.Path)
			}
			if _, err := fs.Stat(root, target); err != nil || to.Fragment != "" && !pages[target].anchors[to.Fragment] {
				broken = append(broken, name+": "+link)
			}
		}
	}
	return broken
}

func TestEveryRelativeLinkResolves(t *testing.T) {
	assert.Empty(t, brokenLinks(t, os.DirFS("../..")))
}

func TestABrokenLinkIsFound(t *testing.T) {
	root := fstest.MapFS{
		"README.md": {Data: []byte("[a](docs/a.md#the-bases-run) [a](docs/a.md#twice-1) [a](docs) [a](https://example.com/b.md)\n" +
			"[b](docs/b.md) [b](docs/a.md#twice-2) [b](docs/a.md#code) ![b](b.png) `[a](in-code.md)`\n")},
		"docs/a.md": {Data: []byte("# The base's `run`\n## Twice\n## Twice\n```\n# code\n```\n[a](../README.md) [a](#twice) [b](#gone) [b](README.md)\n")},
	}
	assert.ElementsMatch(t, []string{
		"README.md: docs/b.md", "README.md: docs/a.md#twice-2", "README.md: docs/a.md#code", "README.md: b.png",
		"docs/a.md: #gone", "docs/a.md: README.md",
	}, brokenLinks(t, root))
}
