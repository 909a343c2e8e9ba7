package quint

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/internal/cache"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/pins"
	"github.com/surety/surety/quint/internal/batch"
	"github.com/surety/surety/quint/internal/cli"
	"github.com/surety/surety/quint/internal/outline"
)

const (
	// layout is part of every cache key. It changes whenever the content of an entry does.
	layout = "1"
	// timePerStep extends a simulation's deadline. Quint takes about a hundredth of it.
	timePerStep = 10 * time.Millisecond
)

// cached returns the entry that create makes from the model's files with Quint and args. A failure
// is remembered by this Model only, and not if ctx caused it.
func (m *Model) cached(ctx context.Context, kind string, args []string, create func() ([]byte, error)) ([]byte, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	key := digest.Of(slices.Concat([]string{layout, kind, pins.QuintDigest(), m.Digest()}, args)...)
	return cache.Entry(ctx, filepath.Join("quint", kind), key, func() ([]byte, error) {
		if failure, ok := m.failures.Load(key); ok {
			return nil, failure.(error)
		}
		entry, err := create()
		if err != nil && ctx.Err() == nil {
			m.failures.Store(key, err)
		}
		return entry, err
	})
}

// sandbox is a private copy of the model's files, in which Quint runs.
type sandbox struct {
	root  string // stands for the project's root
	out   string // an empty folder
	input string // the model's file, spelt so that it cannot be taken for a flag
}

func (m *Model) inSandbox(work func(sandbox) ([]byte, error)) ([]byte, error) {
	dir, err := os.MkdirTemp("", "surety-model-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	box := sandbox{out: filepath.Join(dir, "out"), input: "./" + m.sources.File()}
	if box.root, err = m.sources.Copy(filepath.Join(dir, "in")); err != nil {
		return nil, err
	}
	if err := os.Mkdir(box.out, 0o700); err != nil {
		return nil, err
	}
	return work(box)
}

// call runs a subcommand on the model's file, and returns its report both parsed and raw.
func (s sandbox) call(ctx context.Context, timeout time.Duration, command string, flags ...string) (cli.Report, []byte, error) {
	out, err := cli.Run(ctx, cli.Call{Args: append([]string{command, s.input}, flags...), Dir: s.root, Timeout: timeout})
	if err != nil {
		return cli.Report{}, nil, err
	}
	report, err := out.Read(s.root)
	return report, out.Report, err
}

// typecheck returns two lines: the model's outline, and Quint's report, which the evaluator loads.
func (m *Model) typecheck(ctx context.Context) ([]byte, error) {
	return m.inSandbox(func(box sandbox) ([]byte, error) {
		report, raw, err := box.call(ctx, cli.DefaultTimeout, "typecheck")
		switch {
		case err != nil:
			return nil, err
		case len(report.Errors) > 0 && (report.Stage == cli.StageParsing || report.Stage == cli.StageTypechecking):
			return nil, fmt.Errorf("%w: %w", ErrInvalidModel, report.Err())
		case !report.Clean || report.Stage != cli.StageTypechecking:
			return nil, report.Err()
		}
		names, err := outline.Parse(raw)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", m.config.File, err)
		}
		first, err := json.Marshal(names)
		return slices.Concat(first, []byte("\n"), raw), err
	})
}

// sourceMap returns the positions of the model's expressions, with paths relative to the root.
func (m *Model) sourceMap(ctx context.Context) ([]byte, error) {
	return m.cached(ctx, "positions", nil, func() ([]byte, error) {
		return m.inSandbox(func(box sandbox) ([]byte, error) {
			path := filepath.Join(box.out, "map.json")
			report, _, err := box.call(ctx, cli.DefaultTimeout, "parse", "--source-map="+path)
			if err == nil && !report.Clean {
				err = report.Err()
			}
			raw, unread := os.ReadFile(path)
			var positions struct {
				Files map[string]string `json:"sourceIndex"`
				Map   jsontext.Value    `json:"map"`
			}
			if err := cmp.Or(err, unread, json.Unmarshal(raw, &positions)); err != nil {
				return nil, err
			}
			for index, file := range positions.Files {
				if relative, err := filepath.Rel(box.root, file); err == nil {
					positions.Files[index] = relative
				}
			}
			return json.Marshal(positions)
		})
	})
}

// simulate returns the traces that Quint gives for req.
func (m *Model) simulate(ctx context.Context, req batch.Request) (batch.Batch, error) {
	flags := []string{
		"--mbt", "--main=" + m.main, "--init=" + m.config.Init, "--step=" + req.Step,
		"--invariant=" + cmp.Or(strings.Join(req.Invariants, " and "), "true"),
		"--max-samples=" + strconv.Itoa(req.Samples), "--max-steps=" + strconv.Itoa(req.Steps),
		"--n-traces=" + strconv.Itoa(req.Keep), "--seed=" + req.Seed,
	}
	entry, err := m.cached(ctx, "traces", flags, func() ([]byte, error) {
		return m.inSandbox(func(box sandbox) ([]byte, error) {
			timeout := cli.DefaultTimeout + time.Duration(req.Samples*req.Steps)*timePerStep
			report, _, err := box.call(ctx, timeout, "run", append(flags, "--out-itf="+batch.Template(box.out))...)
			if err != nil {
				return nil, err
			}
			return batch.Pack(req, report, box.out)
		})
	})
	if err != nil {
		return batch.Batch{}, err
	}
	return batch.Unpack(entry), nil
}
