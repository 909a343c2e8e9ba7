package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// literalConstants returns the values of a Go file's constants that are plain literals.
func literalConstants(t *testing.T, path string) []string {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
	require.NoError(t, err)
	var values []string
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == 1 {
			if literal, ok := spec.Values[0].(*ast.BasicLit); ok {
				values = append(values, strings.Trim(literal.Value, `"`))
			}
		}
	}
	require.NotEmpty(t, values, path)
	return values
}

// documentedCodes returns what the first group of a pattern finds in the first column of docs/codes.md.
func documentedCodes(t *testing.T, pattern string) []string {
	page, err := os.ReadFile("../../docs/codes.md")
	require.NoError(t, err)
	codes, code := map[string]bool{}, regexp.MustCompile(pattern)
	for _, cell := range regexp.MustCompile(`(?m)^\|[^|]*\|`).FindAllString(string(page), -1) {
		for _, match := range code.FindAllStringSubmatch(cell, -1) {
			codes[match[1]] = true
		}
	}
	return slices.Sorted(maps.Keys(codes))
}

func TestDocsListEveryExitCode(t *testing.T) {
	assert.ElementsMatch(t, literalConstants(t, "exit.go"), documentedCodes(t, `^\| (\d+) \|$`))
}

func TestDocsListEveryReasonCode(t *testing.T) {
	files, err := filepath.Glob("../../gate/internal/reason/*.go")
	require.NoError(t, err)
	var codes []string
	for _, file := range files {
		codes = append(codes, literalConstants(t, file)...)
	}
	// A file's codes are made from its role and its fault.
	for _, fault := range literalConstants(t, "../../gate/internal/decide/evidence.go") {
		if fault != "altered" {
			codes = append(codes, "receipt-"+fault)
		}
		if fault != "too-large" && !strings.HasPrefix(fault, "path-") {
			codes = append(codes, "stdout-log-"+fault, "stderr-log-"+fault)
		}
	}
	slices.Sort(codes)
	assert.Equal(t, slices.Compact(codes), documentedCodes(t, "`([^`<]+)(<[a-z]+>)?`"))
}
