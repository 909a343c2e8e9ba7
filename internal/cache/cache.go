// Package cache keeps what is slow to make and safe to lose in the user's cache folder.
package cache

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// EnvDir names the variable that moves the cache.
const EnvDir = "SURETY_CACHE"

const lockRetry = 20 * time.Millisecond

// Path returns the absolute path of parts below the cache, which is $SURETY_CACHE, else "surety"
// in the user's cache folder. It creates nothing.
func Path(parts ...string) (string, error) {
	root := os.Getenv(EnvDir)
	if root == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("no cache folder (set %s): %w", EnvDir, err)
		}
		root = filepath.Join(user, "surety")
	}
	return filepath.Abs(filepath.Join(root, filepath.Join(parts...)))
}

// Dir is [Path] for a folder, which it creates if need be.
func Dir(parts ...string) (string, error) {
	dir, err := Path(parts...)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", fmt.Errorf("cannot use the cache folder (set %s to move it): %w", EnvDir, err)
	}
	return dir, nil
}

// Lock waits until no other goroutine or process holds the lock of path, whose folder must exist.
// The lock ends with unlock or with the process.
func Lock(ctx context.Context, path string) (unlock func(), err error) {
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return nil, fmt.Errorf("waiting for %s: %w", lock.Path(), err)
	}
	return func() { _ = lock.Unlock() }, nil
}
