package git

import (
	"context"
	"iter"
	"slices"
	"strings"
)

// Mode is the type of an entry, spelled as git prints it.
type Mode string

// The modes that a tree or the index can hold.
const (
	Regular    Mode = "100644"
	Executable Mode = "100755"
	Symlink    Mode = "120000"
	Gitlink    Mode = "160000"
)

func (m Mode) isFile() bool { return m == Regular || m == Executable }

// Entry is a file in a commit or in the index.
type Entry struct {
	// Path is a slash path. It need not be valid UTF-8.
	Path string
	Mode Mode
	// ID is the object's id in hex.
	ID string
}

// IndexEntry is an [Entry] with its state in the index, but no stat data.
type IndexEntry struct {
	Entry
	// Stage is 0, or 1 to 3 for the sides of a conflict.
	Stage           uint8
	SkipWorktree    bool
	AssumeUnchanged bool
}

// Listing is what git knows of the files below a directory.
type Listing struct {
	// Index is sorted by path, then stage.
	Index []IndexEntry
	// Untracked holds the unignored files that are not in the index. A nested
	// repository is one path that ends in a slash.
	Untracked []string
}

type commitTree struct {
	commit  string
	entries []Entry
}

// Head returns the id of the commit that is checked out, or "" if there is none yet.
func (r *Repo) Head(ctx context.Context) (string, error) {
	out, err := r.Output(ctx, "rev-parse", "--verify", "--quiet", "HEAD")
	if saidNo(err) {
		return "", nil
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// Tree returns every file of the commit with this full id, sorted by path. The
// latest answer is kept for the next call, so the caller must not change it.
func (r *Repo) Tree(ctx context.Context, commit string) ([]Entry, error) {
	if last := r.lastTree.Load(); last != nil && last.commit == commit {
		return last.entries, nil
	}
	out, err := r.Output(ctx, "ls-tree", "-r", "-z", "--full-tree", commit+"^{commit}")
	if err != nil {
		return nil, err
	}
	entries, err := parseTree(out)
	if err == nil {
		r.lastTree.Store(&commitTree{commit: commit, entries: entries})
	}
	return entries, err
}

func parseTree(out []byte) ([]Entry, error) {
	count, all := records(out)
	entries := make([]Entry, 0, count)
	for record := range all {
		meta, path, _ := strings.Cut(record, "\t")
		mode, rest, _ := strings.Cut(meta, " ")
		_, id, _ := strings.Cut(rest, " ")
		inOrder := len(entries) == 0 || entries[len(entries)-1].Path < path
		if path == "" || id == "" || !inOrder {
			return nil, unexpected("ls-tree", record)
		}
		entries = append(entries, Entry{Path: path, Mode: Mode(mode), ID: id})
	}
	return entries, nil
}

// List returns the index entries and untracked files below dir, which is Root
// or a directory inside it, with paths relative to dir.
func (r *Repo) List(ctx context.Context, dir string) (Listing, error) {
	return r.list(ctx, dir, "--others", "--exclude-standard")
}

func (r *Repo) list(ctx context.Context, dir string, flags ...string) (Listing, error) {
	q := r.query(append([]string{"ls-files", "-z", "-v", "--stage"}, flags...)...)
	q.dir = dir
	out, err := q.run(ctx)
	if err != nil {
		return Listing{}, err
	}
	return parseListing(out)
}

func parseListing(out []byte) (Listing, error) {
	count, all := records(out)
	listing := Listing{Index: make([]IndexEntry, 0, count)}
	for record := range all {
		tag, rest, _ := strings.Cut(record, " ")
		if tag == "?" {
			listing.Untracked = append(listing.Untracked, rest)
			continue
		}
		meta, path, _ := strings.Cut(rest, "\t")
		mode, rest, _ := strings.Cut(meta, " ")
		id, stage, _ := strings.Cut(rest, " ")
		if len(tag) != 1 || len(stage) != 1 || path == "" {
			return Listing{}, unexpected("ls-files", record)
		}
		listing.Index = append(listing.Index, IndexEntry{
			Entry:           Entry{Path: path, Mode: Mode(mode), ID: id},
			Stage:           stage[0] - '0',
			SkipWorktree:    tag == "S" || tag == "s",
			AssumeUnchanged: tag[0] >= 'a',
		})
	}
	return listing, nil
}

// Removed returns the files of commit whose content the index does not hold:
// those removed from it, even if `git add --intent-to-add` has named them since.
func (r *Repo) Removed(ctx context.Context, commit string) ([]string, error) {
	out, err := r.Output(ctx, "diff-index", "--cached", "--ita-invisible-in-index",
		"--no-renames", "--diff-filter=D", "--name-only", "-z", commit, "--")
	if err != nil {
		return nil, err
	}
	_, all := records(out)
	return slices.Collect(all), nil
}

// records splits NUL-terminated output. The records share one allocation.
func records(out []byte) (count int, all iter.Seq[string]) {
	text := string(out)
	return strings.Count(text, "\x00"), func(yield func(string) bool) {
		for rest := text; rest != ""; {
			var record string
			record, rest, _ = strings.Cut(rest, "\x00")
			if !yield(record) {
				return
			}
		}
	}
}
