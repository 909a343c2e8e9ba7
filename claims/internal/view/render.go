// Package view turns an assessment into the report's HTML. All content is in the markup: the script
// only filters, steps and follows links, so the page reads without it.
package view

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"strconv"
	"strings"
	"time"

	"github.com/surety/surety/claims"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
)

var (
	//go:embed *.html
	templates embed.FS
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// Input is all that a page is made from.
type Input struct {
	Config     *config.Config
	Assessment claims.Assessment
	// Against is the run to compare with, or nil.
	Against *result.Run
	// Folder is the output folder, where relative paths of traces start.
	Folder string
	// Now is when the results were judged against the files.
	Now time.Time
}

// Render returns the page. A trace that cannot be read is said to be so on the page, and is no error.
func Render(in Input) ([]byte, error) {
	t, err := template.New("page.html").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(style) },
		"script": func() template.JS { return template.JS(script) },
		"policy": policy,
		"badge":  badgeOf,
		"number": number,
		"join":   strings.Join,
		"short":  func(digest string) string { return fmt.Sprintf("%.12s", digest) },
		"when":   func(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04 UTC") },
	}).ParseFS(templates, "*.html")
	if err != nil {
		return nil, err
	}
	p, err := build(in)
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	if err := t.Execute(&html, p); err != nil {
		return nil, err
	}
	// HTML's escaping lets through direction overrides, which could make a statement read as another.
	return []byte(plain.Text(html.String())), nil
}

// policy lets the page's own style and script apply, and nothing else load or run.
func policy() string {
	hash := func(source string) string {
		sum := sha256.Sum256([]byte(source))
		return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	}
	return "default-src 'none'; base-uri 'none'; form-action 'none'; style-src " + hash(style) + "; script-src " + hash(script)
}

func number(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// anchor is the same in every report, so links to a claim last, and is different for different ids.
func anchor(prefix, id string) string {
	b := []byte(prefix + "-")
	for _, c := range []byte(id) {
		if c == '-' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' {
			b = append(b, c)
		} else {
			b = fmt.Appendf(b, "_%02x", c)
		}
	}
	return string(b)
}
