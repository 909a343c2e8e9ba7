// Package gatetest gives the gate's tests stored evidence, the published schemas, and ways to
// damage JSON. It is for packages directly below gate/internal.
package gatetest

import (
	"bytes"
	"iter"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/require"
)

// Stored is an evidence folder in the formats that users hold. Its files are never rewritten:
// every later version must still read them.
const Stored = "../../testdata/stored"

// Read returns a stored file.
func Read(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path.Join(Stored, name))
	require.NoError(tb, err)
	return data
}

// Schema returns a function that validates JSON against a file in docs/schemas.
func Schema(tb testing.TB, name string) func([]byte) error {
	tb.Helper()
	schema, err := jsonschema.NewCompiler().Compile("../../../docs/schemas/" + name)
	require.NoError(tb, err)
	return func(data []byte) error {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err != nil {
			return err
		}
		return schema.Validate(value)
	}
}

// Edit is a slash path through objects, and the JSON to put there. Empty JSON removes the member.
type Edit struct{ Path, JSON string }

// Apply returns the object with the edits made. Every other value keeps its spelling.
func Apply(tb testing.TB, object []byte, edits ...Edit) []byte {
	tb.Helper()
	for _, edit := range edits {
		var members map[string]jsontext.Value
		require.NoError(tb, json.Unmarshal(object, &members))
		switch name, rest, deeper := strings.Cut(edit.Path, "/"); {
		case deeper:
			members[name] = Apply(tb, members[name], Edit{rest, edit.JSON})
		case edit.JSON == "":
			delete(members, name)
		default:
			members[name] = jsontext.Value(edit.JSON)
		}
		var err error
		object, err = json.Marshal(members, json.Deterministic(true))
		require.NoError(tb, err)
	}
	return object
}

// Paths lists the members of an object, and of the objects in it.
func Paths(object []byte) []string {
	var members map[string]jsontext.Value
	if json.Unmarshal(object, &members) != nil {
		return nil
	}
	var paths []string
	for _, name := range slices.Sorted(maps.Keys(members)) {
		paths = append(paths, name)
		for _, below := range Paths(members[name]) {
			paths = append(paths, name+"/"+below)
		}
	}
	return paths
}

// Damage yields edits that remove each member, add one beside it, and give it values of every
// type, on both sides of the formats' bounds.
func Damage(object []byte) iter.Seq[Edit] {
	repeated := func(s string, n int) string { return `"` + strings.Repeat(s, n) + `"` }
	values := []string{
		``, `null`, `true`, `false`, `0`, `1`, `-1`, `0.5`, `255`, `256`, `1000000000`, `1000000001`, `2147483648`, `9007199254740993`,
		`""`, `" "`, `"0"`, `"a"`, `"/a"`, `"a/b"`, `"a/../b"`, `"./a"`, `"a//b"`, `"a\n"`, `"a\u0000"`,
		`"SIGKILL"`, `"refused"`, `"source-only"`, `"committed"`, `"worktree"`, `"2026-01-02T03:04:05Z"`,
		repeated("a", 40), repeated("A", 40), repeated("a", 64), repeated("a", 65), repeated("é", 500), repeated("é", 501),
		`[]`, `[""]`, `["a"]`, `["/a"]`, `["SIGKILL-denied"]`, `[0]`, `[null]`, `[{"pid":1,"name":"a"}]`, `[{"pid":1}]`,
		`{}`, `{"error":"a"}`, `{"error":0}`, `{"fileCount":0,"fingerprint":` + repeated("a", 64) + `}`,
	}
	return func(yield func(Edit) bool) {
		for _, at := range Paths(object) {
			if !yield(Edit{at + "Too", `0`}) {
				return
			}
			for _, value := range values {
				if !yield(Edit{at, value}) {
					return
				}
			}
		}
	}
}
