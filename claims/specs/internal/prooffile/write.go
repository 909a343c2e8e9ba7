package prooffile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/claims/specs/internal/jsonfile"
	"github.com/surety/surety/claims/specs/internal/spec"
)

// Path is where a feature's proofs of one tier go: beside the spec, or at the top of the folder if
// there is none. Both words come from tests, so one that could lead elsewhere is an error.
func Path(t *spec.Tree, feature, tier string) (string, error) {
	dir := spec.Folder
	if s := t.Named(feature); s != nil {
		dir = path.Dir(s.Path)
	}
	file := dir + "/" + feature + ".proofs-" + tier + ".json"
	if feature == "" || tier == "" || feature[0] == '.' || strings.ContainsAny(feature+tier, "/\x00") || !spec.IsProofFile(file) {
		return "", fmt.Errorf("the feature %q and the tier %q cannot name a proof file", feature, tier)
	}
	return file, nil
}

// Write merges a run's entries into the proof files, and returns their slash paths. An empty tier
// is "unit". Each feature and tier among the entries loses its old ones; all else stays as it is.
// Nothing is written if an entry or one of those files is invalid.
func Write(t *spec.Tree, entries []Entry) ([]string, error) {
	fresh := map[string][]Entry{}
	for _, e := range entries {
		e.Tier = cmp.Or(e.Tier, "unit")
		if problem := e.problem(); problem != "" {
			return nil, fmt.Errorf("%s: %s", e.TestName, problem)
		}
		file, err := Path(t, e.Feature, e.Tier)
		if err != nil {
			return nil, err
		}
		fresh[file] = append(fresh[file], e)
	}
	paths := slices.Sorted(maps.Keys(fresh))
	merged := make([]stored, len(paths))
	for i, file := range paths {
		var err error
		if merged[i], err = merge(t, file, fresh[file]); err != nil {
			return nil, err
		}
	}
	for i, file := range paths {
		if err := jsonfile.Write(t.Root, file, merged[i]); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

type stored struct {
	Tier   string           `json:"tier"`
	Proofs []jsontext.Value `json:"proofs"`
}

// merge puts entries of one feature and tier in the place of that feature's old ones.
func merge(t *spec.Tree, file string, fresh []Entry) (stored, error) {
	merged := stored{Tier: fresh[0].Tier}
	if _, err := os.Stat(t.Abs(file)); !errors.Is(err, fs.ErrNotExist) {
		old, err := ReadFile(t.Root, file)
		if err != nil {
			return stored{}, err
		}
		for i, e := range old.Entries {
			if e.Feature != fresh[0].Feature {
				merged.Proofs = append(merged.Proofs, old.raw[i])
			}
		}
	}
	for _, e := range fresh {
		raw, err := json.Marshal(e, jsontext.AllowInvalidUTF8(true))
		if err != nil {
			return stored{}, err
		}
		merged.Proofs = append(merged.Proofs, raw)
	}
	return merged, nil
}
