package cache

import (
	"bytes"
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// Entry returns the content stored under key in the cache folder called kind. If the entry is
// missing, damaged or cut short, it stores what create returns. Of all the goroutines and
// processes that ask at once, one calls create and the others wait for it. Errors are not stored.
func Entry(ctx context.Context, kind, key string, create func() ([]byte, error)) ([]byte, error) {
	dir, err := Dir(kind)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, key)
	if content, ok := read(path, key); ok {
		return content, nil
	}
	unlock, err := Lock(ctx, path)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if content, ok := read(path, key); ok {
		return content, nil
	}
	content, err := create()
	if err != nil {
		return nil, err
	}
	if err := renameio.WriteFile(path, append([]byte(header(key, content)+"\n"), content...), 0o600); err != nil {
		return nil, fmt.Errorf("cannot write to the cache (set %s to move it): %w", EnvDir, err)
	}
	return content, nil
}

func read(path, key string) (content []byte, ok bool) {
	stored, err := os.ReadFile(path)
	if err != nil {
		return nil, false
	}
	first, content, found := bytes.Cut(stored, []byte("\n"))
	return content, found && string(first) == header(key, content)
}

// header is an entry's first line. It guards against accidents, not against the cache's owner.
func header(key string, content []byte) string {
	return fmt.Sprintf("surety.cache/1 %s %d %08x", key, len(content), crc32.ChecksumIEEE(content))
}
