package gotest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/internal/proc"
)

// List runs `go list` in dir, with the settings under which tests are built.
func (r *Runner) List(ctx context.Context, dir string, tags []string, args ...string) ([]byte, error) {
	return proc.Output(ctx, r.goCommand(dir, slices.Concat([]string{"list"}, Build{Tags: tags}.flags(), args)...))
}

// Listed reads what `go list -json` prints: JSON values, one after another.
func Listed[T any](out []byte) (all []T, err error) {
	for decoder := jsontext.NewDecoder(bytes.NewReader(out)); ; {
		var one T
		if err := json.UnmarshalDecode(decoder, &one); errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, fmt.Errorf("reading go list: %w", err)
		}
		all = append(all, one)
	}
}

// listedTest is not anchored on the left: TestMain may print without ending its line.
var listedTest = regexp.MustCompile(`(Test|Example|Fuzz)[\pL\pN_]*$`)

// Tests names the binary's tests, examples and fuzz targets. What TestMain prints
// may add a name that is no test.
func (b *Binary) Tests(ctx context.Context, options Options) ([]string, error) {
	temporary, err := os.MkdirTemp(b.runner.scratch, "")
	if err != nil {
		return nil, fmt.Errorf("no temporary folder: %w", err)
	}
	defer os.RemoveAll(temporary)
	spec := b.command("", temporary, Options{Timeout: options.Timeout, Env: options.Env})
	spec.Args = []string{b.Path, "-test.list=^(Test|Example|Fuzz)"}
	var stdout strings.Builder
	var stderr Excerpt
	spec.Stdout, spec.Stderr = &stdout, &stderr
	if exit, err := proc.Run(ctx, spec); err != nil {
		return nil, err
	} else if !exit.Is(0) {
		return nil, fmt.Errorf("the test binary cannot list its tests: %s\n%s", exit, stderr.String())
	}
	var names []string
	for line := range strings.SplitSeq(stdout.String(), "\n") {
		if name := listedTest.FindString(line); name != "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}
