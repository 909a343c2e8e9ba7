package result

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/renameio/v2"

	"github.com/surety/surety/internal/textfile"
)

const (
	schema  = "surety.results"
	version = 1
)

var fileLimit = textfile.Limit{Name: "results", MiB: 256}

type header struct {
	Schema  string `json:"schema"`
	Version int    `json:"version"`
}

type file struct {
	header
	Run
}

// WriteFile stores a run. A reader sees the old file or the new, never a part.
func WriteFile(path string, run Run) error {
	// Invalid UTF-8 in a test's output or a file's name is replaced, not refused.
	data, err := json.Marshal(file{header{schema, version}, run},
		json.Deterministic(true), jsontext.AllowInvalidUTF8(true), jsontext.WithIndent("  "))
	if err == nil {
		err = renameio.WriteFile(path, append(data, '\n'), 0o644, renameio.WithTempDir(filepath.Dir(path)))
	}
	if err != nil {
		return fmt.Errorf("storing results: %w", err)
	}
	return nil
}

// ReadFile reads a stored run. It refuses anything that WriteFile would not have written.
func ReadFile(path string) (Run, error) {
	data, err := fileLimit.ReadFile(path)
	if err != nil {
		return Run{}, err
	}
	run, err := parse(data)
	if err != nil {
		return Run{}, fmt.Errorf("%s: %w", path, err)
	}
	return run, nil
}

func parse(data []byte) (Run, error) {
	var f file
	if err := json.Unmarshal(data, &f.header); err != nil {
		return Run{}, err
	}
	if f.header != (header{schema, version}) {
		return Run{}, fmt.Errorf("has schema %q version %d, not %q version %d", f.Schema, f.Version, schema, version)
	}
	if err := json.Unmarshal(data, &f, json.RejectUnknownMembers(true)); err != nil {
		return Run{}, err
	}
	return f.Run, f.validate()
}

func (r Run) validate() error {
	switch {
	case !slices.Contains([]State{Running, Interrupted, Finished}, r.State):
		return fmt.Errorf("unknown state %q", r.State)
	case r.Profile == "" || r.Seed == "" || r.Input.Tree == "" || r.Input.Config == "":
		return errors.New("lacks its profile, seed or input")
	case r.Edited == nil || r.Planned == nil || r.Results == nil:
		return errors.New("lacks edited, planned or results")
	case r.Shard != nil && (!r.Shard.inRange() || r.Shard.Plan == ""):
		return fmt.Errorf("the shard %s is out of range, or lacks its plan", r.Shard)
	}
	awaited := make(map[string]bool, len(r.Planned))
	for _, id := range r.Planned {
		if _, _, ok := SplitID(id); !ok || awaited[id] {
			return fmt.Errorf("the planned id %q is invalid or repeated", id)
		}
		awaited[id] = true
	}
	for _, result := range r.Results {
		if kind, _, _ := SplitID(result.ID); !awaited[result.ID] || kind != result.Kind {
			return fmt.Errorf("the result %q is unplanned, repeated or of the wrong kind", result.ID)
		}
		if result.Outcome != Pass && result.Reason == "" {
			return fmt.Errorf("the result %q is neither a pass nor has a reason", result.ID)
		}
		delete(awaited, result.ID)
	}
	return nil
}
