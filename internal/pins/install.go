package pins

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/surety/surety/internal/cache"
	"github.com/surety/surety/internal/digest"
)

const (
	toolsFolder = "tools"
	// inventoryFile holds the digest of the names and sizes of a tool's files, so that a copy that
	// a cache cleaner has thinned out is noticed.
	inventoryFile = "surety-inventory"
)

// install makes dir, a path in the tools folder, an intact copy of a tool. It has fetch fill and
// check another folder, and renames that, so nobody ever runs half a tool.
func install(ctx context.Context, dir string, intact func(dir string) bool, fetch func(staging string) error) error {
	if intact(dir) {
		return nil
	}
	parent, err := cache.Dir(toolsFolder)
	if err != nil {
		return err
	}
	unlock, err := cache.Lock(ctx, dir)
	if err != nil {
		return err
	}
	defer unlock()
	if intact(dir) {
		return nil
	}

	// Each try has a folder of its own: a child of a killed installer may still write to the last.
	prefix := filepath.Base(dir) + ".partial-"
	removeLeftovers(parent, prefix)
	staging, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return err
	}
	defer removeLeftovers(parent, prefix)
	if err := fetch(staging); err != nil {
		return err
	}
	sum, err := inventory(staging)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(staging, inventoryFile), []byte(sum), 0o600); err != nil {
		return err
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.Rename(staging, dir)
}

// removeLeftovers only frees space, so it does what it can.
func removeLeftovers(parent, prefix string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			_ = os.RemoveAll(filepath.Join(parent, entry.Name()))
		}
	}
}

func complete(dir string) bool {
	want, err := os.ReadFile(filepath.Join(dir, inventoryFile))
	if err != nil {
		return false
	}
	got, err := inventory(dir)
	return err == nil && got == string(want)
}

func inventory(dir string) (string, error) {
	sum := digest.New()
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path == inventoryFile {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		sum.Add(path, strconv.FormatInt(info.Size(), 10))
		return nil
	})
	return sum.Sum(), err
}
