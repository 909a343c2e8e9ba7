package spec

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/textfile"
)

// Folder holds a project's specs, proof files and receipts.
const Folder = "specs"

// Limit bounds a spec.
var Limit = textfile.Limit{Name: "spec", MiB: 16}

// Tree is the specs of one project.
type Tree struct {
	// Root is the absolute path of the folder that holds [Folder].
	Root string
	// Specs is sorted by name.
	Specs []*Spec
	// ProofFiles holds the slash paths, from Root, that proof files had when the tree was loaded.
	ProofFiles []string

	byName map[string]*Spec
}

// NewTree joins parsed specs. Names must be distinct, and every Requires known.
func NewTree(root string, specs []*Spec) (*Tree, error) {
	t := &Tree{Root: root, byName: make(map[string]*Spec, len(specs))}
	var faults []error
	for _, s := range specs {
		if first := t.byName[s.Name]; first != nil {
			faults = append(faults, Fault(s.Path, 1, "the name %q is taken by %s; rename one of the two", s.Name, first.Path))
			continue
		}
		t.byName[s.Name] = s
	}
	for _, name := range slices.Sorted(maps.Keys(t.byName)) {
		t.Specs = append(t.Specs, t.byName[name])
	}
	for _, s := range t.Specs {
		for _, name := range s.Requires {
			if t.byName[name] == nil {
				faults = append(faults, Fault(s.Path, s.Lines["Requires"], "Requires names %q, which is no spec%s", name, t.Suggest(name)))
			}
		}
	}
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	return t, nil
}

// Named returns the spec with this name, or nil.
func (t *Tree) Named(name string) *Spec { return t.byName[name] }

// Suggest ends a sentence about an unknown name with the nearest known one.
func (t *Tree) Suggest(name string) string {
	names := make([]string, len(t.Specs))
	for i, s := range t.Specs {
		names[i] = s.Name
	}
	return config.Suggest(name, names)
}

// Abs turns a slash path from Root into an absolute one.
func (t *Tree) Abs(file string) string { return filepath.Join(t.Root, filepath.FromSlash(file)) }

// Load reads every spec below root's [Folder], which need not exist. Its error holds a
// *config.Error for each fault.
func Load(root string) (*Tree, error) {
	files, err := walk(root, Folder, nil)
	if err != nil {
		return nil, err
	}
	var specs []*Spec
	var proofFiles []string
	var faults []error
	for _, file := range files {
		if IsProofFile(file) {
			proofFiles = append(proofFiles, file)
		} else if path.Ext(file) == ".md" {
			text, err := read(root, file)
			s, fault := Parse(file, text)
			specs, faults = append(specs, s), append(faults, err, fault)
		}
	}
	t, err := NewTree(root, specs)
	if err := errors.Join(append(faults, err)...); err != nil {
		return nil, err
	}
	t.ProofFiles = proofFiles
	return t, nil
}

func read(root, file string) (string, error) {
	abs := filepath.Join(root, file)
	if info, err := os.Stat(abs); err == nil && !info.Mode().IsRegular() {
		return "", Fault(file, 0, "not a regular file")
	}
	text, err := textfile.Read(abs, Limit)
	if err != nil {
		return "", Fault(file, 0, "%v", errors.Unwrap(err))
	}
	return string(text), nil
}

// walk lists the files below dir that are not hidden. It follows links, since a spec that was
// passed over could not fail, but not into one of the folders above.
func walk(root, dir string, above []fs.FileInfo) ([]string, error) {
	abs := filepath.Join(root, dir)
	info, err := os.Stat(abs)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return []string{dir}, nil
	}
	if slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
		return nil, nil
	}
	entries, err := os.ReadDir(abs)
	if err != nil {
		return nil, Fault(dir, 0, "%v", errors.Unwrap(err))
	}
	var files []string
	for _, entry := range entries {
		switch name := dir + "/" + entry.Name(); {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.Type().IsRegular():
			files = append(files, name)
		default:
			below, err := walk(root, name, append(above, info))
			if err != nil {
				return nil, err
			}
			files = append(files, below...)
		}
	}
	return files, nil
}

// IsProofFile reports whether a slash path from the root names a proof file.
func IsProofFile(file string) bool {
	return strings.HasPrefix(file, Folder+"/") && path.Ext(file) == ".json" &&
		strings.Contains(path.Base(file), ".proofs-") && !isReceipt(file)
}

func isReceipt(file string) bool {
	return strings.HasPrefix(file, Folder+"/") && strings.HasSuffix(file, ".receipt.json")
}

// IsOutput reports whether a slash path from the root names a proof file or a receipt. Verifying
// writes those, so they are in no Scope.
func IsOutput(file string) bool { return IsProofFile(file) || isReceipt(file) }

// ReceiptPath is the slash path of this spec's receipt, from the root.
func (s *Spec) ReceiptPath() string { return strings.TrimSuffix(s.Path, ".md") + ".receipt.json" }
