package scope

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/git"
)

// Named returns the files that a proof's test_file stands for: the file that it leads to, or the
// listed files below a folder. A path that leaves the checkout stands for none.
func (f *Files) Named(file string) []string {
	below, inside := strings.CutPrefix(fspath.Real(filepath.Join(f.top, f.prefix), file)+"/", f.top+"/")
	if !inside || file == "" || f.isOutput(below) {
		return nil
	}
	var files []string
	for _, listed := range startingWith(f.paths, below) {
		files = append(files, f.FromRoot(listed))
	}
	if files == nil && below != "" {
		return []string{f.FromRoot(below)}
	}
	return files
}

// Contents returns the mode and id that each file would have if it were committed now. Unlike its
// bytes, those are the same in every checkout, whatever line ends it has. A file that does not exist
// has no entry. It starts at most two processes.
func (f *Files) Contents(ctx context.Context, files []string) (map[string]git.Entry, error) {
	config := git.Config{FileMode: true, Symlinks: true}
	if f.Repo != nil && len(files) > 0 {
		var err error
		if config, err = f.Repo.Config(ctx); err != nil {
			return nil, err
		}
	}
	contents, seen := make(map[string]git.Entry, len(files)), make(map[string]bool, len(files))
	var convert []string
	for _, file := range files {
		if seen[file] {
			continue
		}
		seen[file] = true
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		entry, err := f.unconverted(f.FromTop(file), config)
		if err != nil {
			return nil, err
		}
		if entry.ID == "" {
			continue
		}
		contents[file] = entry
		if f.Repo != nil && entry.Mode != git.Symlink && entry.ID != f.index[entry.Path].ID {
			convert = append(convert, entry.Path)
		}
	}
	if len(convert) == 0 {
		return contents, nil
	}
	ids, err := f.Repo.BlobIDs(ctx, config, convert)
	for i, id := range ids {
		entry := contents[f.FromRoot(convert[i])]
		entry.ID = id
		contents[f.FromRoot(convert[i])] = entry
	}
	return contents, err
}

// unconverted identifies the bytes at a path from the top. The id is empty if there are none.
func (f *Files) unconverted(file string, config git.Config) (git.Entry, error) {
	abs, indexed := filepath.Join(f.top, file), f.index[file]
	info, err := os.Lstat(abs)
	absent := errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
	entry := git.Entry{Path: file, Mode: git.Regular}
	switch {
	case indexed.Mode == git.Gitlink, absent && indexed.SkipWorktree:
		return indexed.Entry, nil
	case absent:
		return git.Entry{}, nil
	case err != nil:
		return git.Entry{}, err
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := os.Readlink(abs)
		if err != nil {
			return git.Entry{}, err
		}
		entry.Mode = git.Symlink
		entry.ID, err = f.blobID(int64(len(target)), strings.NewReader(target))
		return entry, err
	case !info.Mode().IsRegular():
		return git.Entry{}, nil
	case indexed.Mode == git.Symlink && !config.Symlinks, indexed.Mode == git.Executable && !config.FileMode:
		entry.Mode = indexed.Mode
	case config.FileMode && info.Mode()&0o100 != 0:
		entry.Mode = git.Executable
	}
	content, err := os.Open(abs)
	if err != nil {
		return git.Entry{}, err
	}
	defer content.Close()
	entry.ID, err = f.blobID(info.Size(), content)
	return entry, err
}

func (f *Files) blobID(size int64, content io.Reader) (string, error) {
	hash := sha1.New()
	if f.Repo != nil && f.Repo.ObjectFormat == "sha256" {
		hash = sha256.New()
	}
	fmt.Fprintf(hash, "blob %d\x00", size)
	// The limit keeps the buffer of a small file small.
	_, err := io.Copy(hash, io.LimitReader(content, size+1))
	return hex.EncodeToString(hash.Sum(nil)), err
}
