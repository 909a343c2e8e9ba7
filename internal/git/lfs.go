package git

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// lfs is the name of Git LFS's filter driver.
const lfs = "lfs"

// MaxPointer is the size from which Git LFS takes a blob for content.
const MaxPointer = 1024

// Pointer is what a commit holds in place of a file that Git LFS stores. It is zero if the pointer
// does not say what the file's bytes are: it is malformed, or an extension transforms the content.
type Pointer struct {
	// SHA256 is the content's, in hex.
	SHA256 string
	Size   int64
}

const pointerVersion = `^version (?:https://git-lfs\.github\.com/spec/v1|https://hawser\.github\.com/spec/v1|http://git-media\.io/v/2)`

var (
	pointerStart = regexp.MustCompile(pointerVersion)
	plainPointer = regexp.MustCompile(pointerVersion + `[\r\n]+oid sha256:([0-9a-f]{64})[\r\n]+size ([0-9]{1,18})$`)
)

// ParsePointer reports whether a blob is meant as a pointer, and reads it.
func ParsePointer(blob []byte) (Pointer, bool) {
	text := bytes.TrimSpace(blob)
	if len(blob) >= MaxPointer || !pointerStart.Match(text) {
		return Pointer{}, false
	}
	fields := plainPointer.FindSubmatch(text)
	if fields == nil {
		return Pointer{}, true
	}
	size, _ := strconv.ParseInt(string(fields[2]), 10, 64) // Eighteen digits fit.
	return Pointer{SHA256: string(fields[1]), Size: size}, true
}

// Pointers returns, by id, the pointers among these blobs. It starts at most two processes, and
// reads no blob that is too large to be one.
func (r *Repo) Pointers(ctx context.Context, ids []string) (map[string]Pointer, error) {
	var small []string
	err := r.eachBlob(ctx, "--batch-check", ids, func(id string, size int, _ []byte) {
		if size < MaxPointer {
			small = append(small, id)
		}
	})
	if err != nil {
		return nil, err
	}
	pointers := map[string]Pointer{}
	err = r.eachBlob(ctx, "--batch", small, func(id string, _ int, content []byte) {
		if pointer, is := ParsePointer(content); is {
			pointers[id] = pointer
		}
	})
	return pointers, err
}

// eachBlob asks one cat-file about all the ids. Only --batch gives content.
func (r *Repo) eachBlob(ctx context.Context, batch string, ids []string, visit func(id string, size int, content []byte)) error {
	if len(ids) == 0 {
		return nil
	}
	q := r.query("cat-file", batch, "--buffer")
	q.stdin = strings.NewReader(strings.Join(ids, "\n") + "\n")
	out, err := q.run(ctx)
	if err != nil {
		return err
	}
	return parseBlobs(out, batch, ids, visit)
}

func parseBlobs(out []byte, batch string, ids []string, visit func(id string, size int, content []byte)) error {
	for _, id := range ids {
		header, rest, _ := bytes.Cut(out, []byte("\n"))
		digits, isBlob := strings.CutPrefix(string(header), id+" blob ")
		size, err := strconv.Atoi(digits)
		if !isBlob || err != nil || size < 0 || (batch == "--batch" && size >= len(rest)) {
			return unexpected("cat-file", string(header))
		}
		var content []byte
		if out = rest; batch == "--batch" {
			content, out = rest[:size], rest[size+1:]
		}
		visit(id, size, content)
	}
	return nil
}

func isAttributes(e IndexEntry) bool {
	return e.Mode.isFile() && path.Base(e.Path) == ".gitattributes" && filepath.IsLocal(e.Path)
}

// trackedDrivers is driversOf by the index's .gitattributes alone, or nil if those do not name Git
// LFS. Git lets info/attributes and an ignored .gitattributes overrule them, which would pass a
// pointer off as content, so it is asked in a temporary repository that has neither.
func (r *Repo) trackedDrivers(ctx context.Context, entries []IndexEntry, paths []string) ([]string, error) {
	var files []IndexEntry
	var ids []string
	for _, entry := range entries {
		if isAttributes(entry) {
			files, ids = append(files, entry), append(ids, entry.ID)
		}
	}
	rules, named := map[string][]byte{}, false
	err := r.eachBlob(ctx, "--batch", ids, func(id string, _ int, content []byte) {
		rules[id], named = content, named || bytes.Contains(content, []byte("filter="+lfs))
	})
	if err != nil || !named {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "surety-attributes-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	root, err := resolve(dir)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		name := filepath.Join(root, file.Path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, rules[file.ID], 0o600)); err != nil {
			return nil, err
		}
	}
	if err := runAll(ctx, query{dir: root, args: []string{"init", "--quiet", "--template="}}); err != nil {
		return nil, err
	}
	return (&Repo{Root: root, gitDir: filepath.Join(root, ".git")}).driversOf(ctx, paths)
}
