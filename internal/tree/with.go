package tree

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/git"
)

// FingerprintWith is the Fingerprint that s would have with one more regular file, which it lacks.
func (s *Snapshot) FingerprintWith(path string, mode git.Mode, content []byte) string {
	added := file{path: path, kind: regular, sum: sha256.Sum256(fmt.Appendf(nil, "blob %d\x00%s", len(content), content))}
	if mode == git.Executable {
		added.kind = executable
	}
	at, _ := slices.BinarySearchFunc(s.files, path, func(f file, path string) int { return strings.Compare(f.path, path) })
	fingerprint := digest.New()
	for _, f := range slices.Concat(s.files[:at], []file{added}, s.files[at:]) {
		fingerprint.Add(f.path, string(f.kind), string(f.sum[:]))
	}
	return fingerprint.Sum()
}

// IndexFingerprintWith is the IndexFingerprint that s would have with one more entry, which it lacks.
func (s *Snapshot) IndexFingerprintWith(added git.Entry) string {
	at, _ := slices.BinarySearchFunc(s.index, added.Path, func(e git.IndexEntry, path string) int { return strings.Compare(e.Path, path) })
	return fingerprintIndex(slices.Concat(s.index[:at], []git.IndexEntry{{Entry: added}}, s.index[at:]))
}
