package stamp

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/surety/surety/claims/specs/internal/scope"
	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/textfile"
)

// Refusal says why a new stamp on this proof would not hold, or nothing if it would.
func Refusal(ctx context.Context, files *scope.Files, s *spec.Spec, proof spec.Proof, stamp spec.Stamp) (string, error) {
	proof.Stamp = &stamp
	found, err := (&history{files: files}).gather(ctx, s, proof)
	if err != nil {
		return "", err
	}
	if found.ancestor && !states(found.then, proof) {
		// Nothing could then show that the rule was reworded.
		return "its rule is not committed", nil
	}
	return staleness(s, proof, found), nil
}

// Write stamps a proof's line, and leaves every other byte of the spec as it is.
func Write(t *spec.Tree, s *spec.Spec, proof spec.Proof, stamp spec.Stamp) error {
	file := fspath.Real("", t.Abs(s.Path))
	raw, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	edited, err := edit(raw, proof, stamp)
	if err != nil {
		return spec.Fault(s.Path, proof.Line, "%v", err)
	}
	return renameio.WriteFile(file, edited, 0o644, renameio.WithTempDir(filepath.Dir(file)))
}

func edit(raw []byte, proof spec.Proof, stamp spec.Stamp) ([]byte, error) {
	text, err := textfile.Decode(raw, spec.Limit)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(string(text), "\n")
	if proof.Line > len(lines) {
		return nil, errChanged
	}
	line := lines[proof.Line-1]
	from, old := lineStart(raw, proof.Line), textfile.EncodeLike(raw, line)
	if !bytes.HasPrefix(raw[from:], old) {
		return nil, errors.New("the line is not valid text")
	}
	stamped := textfile.EncodeLike(raw, spec.WithoutStamp(line)+" "+stamp.String())
	edited := slices.Concat(raw[:from], stamped, raw[from+len(old):])
	if text, err = textfile.Decode(edited, spec.Limit); err != nil {
		return nil, err
	}
	after, err := spec.Parse("", string(text))
	at := slices.IndexFunc(after.Proofs, func(p spec.Proof) bool { return p.Line == proof.Line })
	switch {
	case err != nil || at < 0 || after.Proofs[at].ID != proof.ID || !slices.Equal(after.Proofs[at].Rules, proof.Rules):
		return nil, errChanged
	case after.Proofs[at].Stamp == nil || *after.Proofs[at].Stamp != stamp:
		return nil, fmt.Errorf("a stamp cannot hold the address %q; change git's user.email", stamp.Email)
	}
	return edited, nil
}

var errChanged = errors.New("the spec changed while it was being stamped")

// lineStart is the offset of a line, counted from 1, in a file of any encoding.
func lineStart(raw []byte, line int) int {
	newline, at := textfile.EncodeLike(raw, "\n"), 0
	for ; line > 1 && at+len(newline) <= len(raw); at += len(newline) {
		if bytes.HasPrefix(raw[at:], newline) {
			line--
		}
	}
	return at
}
