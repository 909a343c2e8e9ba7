// Package manifest reads the JSON file that declares checks and says where their receipts lie.
package manifest

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/textfile"
)

// Manifest is a non-empty list of checks with distinct labels and receipts.
type Manifest struct {
	Root    string // the evidence root: the manifest's folder, symlinks resolved
	Entries []Entry
}

// Entry is one declared check.
type Entry struct {
	decide.Check
	// ResultFile is a slash path below Root, or empty for a check whose receipts are in the history.
	ResultFile string
	// Declaration, if set, is the digest of the declaration that its attempt must have run under.
	Declaration string
}

// Error is why a manifest is invalid.
type Error struct {
	Code   reason.Code
	Index  *int // of the check at fault, if it is one check
	Detail string
}

func (e *Error) Error() string {
	if e.Index != nil {
		return fmt.Sprintf("%s: checks[%d]: %s", e.Code, *e.Index, e.Detail)
	}
	return fmt.Sprintf("%s: %s", e.Code, e.Detail)
}

// Load reads a manifest.
func Load(path string) (*Manifest, *Error) {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return nil, &Error{Code: reason.ManifestUnreadable, Detail: err.Error()}
	case info.Mode()&fs.ModeSymlink != 0:
		return nil, &Error{Code: reason.ManifestSymlink, Detail: path + " is a symlink: name the file itself"}
	case !info.Mode().IsRegular():
		return nil, &Error{Code: reason.ManifestUnreadable, Detail: path + " is not a regular file"}
	}
	text, err := textfile.Read(path, textfile.Config)
	if err != nil {
		return nil, &Error{Code: reason.ManifestUnreadable, Detail: err.Error()}
	}
	return Parse(text, filepath.Dir(fspath.Real("", path)))
}

// Parse reads a manifest's text. Keys that it does not know are left for other tools.
func Parse(text []byte, root string) (*Manifest, *Error) {
	if err := checkSyntax(text); err != nil {
		return nil, &Error{Code: reason.ManifestUnreadable, Detail: err.Error()}
	}
	checks := gjson.ParseBytes(text).Map()["checks"]
	if !checks.IsArray() || len(checks.Array()) == 0 {
		return nil, &Error{Code: reason.ManifestChecksMissing, Detail: `the manifest needs "checks", a list of at least one check`}
	}
	m := &Manifest{Root: root}
	labels, receipts, folders := map[string]bool{}, map[string]bool{}, map[string]string{}
	for i, check := range checks.Array() {
		entry, fault := parseEntry(check)
		if fault == nil && (labels[entry.Label] || receipts[entry.ResultFile]) {
			fault = &Error{Code: reason.DuplicateCheck, Detail: "an earlier check has the same label or resultFile"}
		}
		if fault != nil {
			fault.Index = &i
			return nil, fault
		}
		labels[entry.Label], receipts[entry.ResultFile] = true, entry.ResultFile != ""
		if folders[entry.Cwd] == "" {
			folders[entry.Cwd] = fspath.Real(root, entry.Cwd)
		}
		entry.Cwd = folders[entry.Cwd]
		m.Entries = append(m.Entries, entry)
	}
	return m, nil
}
