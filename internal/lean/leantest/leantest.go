//go:build lean

// Package leantest lets a differential test run the definitions in models/lean. It is behind the tag
// lean, so that the plain test suite does not need Lean.
package leantest

import (
	"bufio"
	"bytes"
	"context"
	"encoding/hex"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/cache"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/lean"
	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/internal/proc"
)

// Question is the arguments of one of the functions in Oracle.lean.
type Question []string

// Nat adds a number. That is also how a list's length goes before its items.
func (q *Question) Nat(n int) { *q = append(*q, strconv.Itoa(n)) }

// Bool adds a truth value.
func (q *Question) Bool(b bool) { q.Nat(map[bool]int{true: 1}[b]) }

// Bytes adds each string as a list of bytes.
func (q *Question) Bytes(texts ...string) {
	for _, text := range texts {
		q.Nat(len(text))
		for _, b := range []byte(text) {
			q.Nat(int(b))
		}
	}
}

// Oracle is the running program.
type Oracle struct {
	t         *testing.T
	questions *os.File
	answers   *bufio.Reader
}

// built has Lake bring the program up to date. Every run of a mutant needs it, and a whole build takes
// seconds, so the copy stays in the cache, in a folder that only these sources and this Lean ever use.
func built(t *testing.T) *lean.Workspace {
	t.Helper()
	root, err := config.Find(".")
	require.NoError(t, err)
	sources, err := lean.Read(filepath.Join(root, "models", "lean"))
	require.NoError(t, err)
	key := digest.New()
	for _, path := range slices.Sorted(maps.Keys(sources)) {
		key.Add(path, string(sources[path]))
	}
	dir, err := cache.Dir("oracle", pins.LeanVersion+"-"+key.Sum())
	require.NoError(t, err)
	unlock, err := cache.Lock(t.Context(), dir)
	require.NoError(t, err)
	defer unlock()

	w, err := lean.Copy(t.Context(), sources, dir)
	require.NoError(t, err, "`make proofs` installs Lean and runs this test")
	exit, log, err := w.Build(t.Context(), "oracle")
	require.NoError(t, err)
	require.True(t, exit.Is(0), "building the oracle: %s\n%s", exit, log)
	return w
}

// Start builds the program from its sources, and runs it until the test ends.
func Start(t *testing.T) *Oracle {
	t.Helper()
	// Lean's default stacks exceed the memory that a mutant's processes get.
	t.Setenv("LEAN_STACK_SIZE_KB", "16384")
	t.Setenv("LEAN_NUM_THREADS", "2")
	w := built(t)

	stdin, questions, err := os.Pipe()
	require.NoError(t, err)
	answers, stdout, err := os.Pipe()
	require.NoError(t, err)
	var stderr bytes.Buffer
	spec := w.Command("lake", "env", "oracle")
	spec.Stdin, spec.Stdout, spec.Stderr = stdin, stdout, &stderr
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		defer stdout.Close()
		defer stdin.Close()
		// The end of its input ends it, and the test's context is done before that.
		exit, err := proc.Run(context.WithoutCancel(t.Context()), spec)
		assert.NoError(t, err)
		assert.True(t, exit.Is(0), "the oracle: %s\n%s", exit, &stderr)
	}()
	t.Cleanup(func() {
		questions.Close()
		<-ended
		answers.Close()
	})
	return &Oracle{t, questions, bufio.NewReader(answers)}
}

// Ask returns what the function gives.
func (o *Oracle) Ask(function string, q Question) string {
	o.t.Helper()
	_, err := fmt.Fprintln(o.questions, function, strings.Join(q, " "))
	require.NoError(o.t, err)
	answer, err := o.answers.ReadString('\n')
	require.NoError(o.t, err, "the oracle gave no answer")
	return strings.TrimSuffix(answer, "\n")
}

// AskBytes is Ask for a function that gives bytes.
func (o *Oracle) AskBytes(function string, q Question) []byte {
	o.t.Helper()
	answer, err := hex.DecodeString(o.Ask(function, q))
	require.NoError(o.t, err)
	return answer
}
