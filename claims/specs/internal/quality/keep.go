package quality

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"

	"github.com/surety/surety/claims/specs/internal/spec"
)

// proofFiles holds the contents of a tree's proof files, by path. A test that writes its own would
// leave there what it found when run alone or with a mutant, and so change a status.
type proofFiles map[string][]byte

func readProofFiles(root string) (proofFiles, error) {
	t, err := spec.Load(root)
	if err != nil {
		return nil, err
	}
	files := proofFiles{}
	for _, name := range t.ProofFiles {
		if files[t.Abs(name)], err = os.ReadFile(t.Abs(name)); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// restore undoes what has since been done to the tree's proof files.
func (kept proofFiles) restore(root string) error {
	now, err := readProofFiles(root)
	for path := range now {
		if _, known := kept[path]; !known {
			err = errors.Join(err, os.Remove(path))
		}
	}
	for path, data := range kept {
		if current, ok := now[path]; !ok || !bytes.Equal(current, data) {
			err = errors.Join(err, renameio.WriteFile(path, data, 0o644, renameio.WithTempDir(filepath.Dir(path))))
		}
	}
	return err
}
