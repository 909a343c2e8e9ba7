package pins

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/surety/surety/internal/cache"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/proc"
)

var (
	//go:embed quint/package.json
	quintManifest string
	// The lock file has integrity hashes and no URLs, so any registry mirror can serve it.
	//go:embed quint/package-lock.json
	quintLock string
)

const (
	quintScript    = "node_modules/@informalsystems/quint/dist/src/cli.js"
	installTimeout = 10 * time.Minute
	versionTimeout = 2 * time.Minute
)

// QuintDigest identifies the pinned Quint with all its dependencies.
func QuintDigest() string { return digest.Of(quintManifest, quintLock) }

// Quint returns the command that starts the pinned Quint, which it installs if the cache holds no
// complete copy. Any number of processes may call it at once: one installs and the others wait.
func Quint(ctx context.Context) ([]string, error) {
	node, err := Node()
	if err != nil {
		return nil, err
	}
	dir, err := quintDir()
	if err != nil {
		return nil, err
	}
	err = install(ctx, dir, complete, func(staging string) error { return fetchQuint(ctx, node, staging) })
	if err != nil {
		return nil, err
	}
	return []string{node, filepath.Join(dir, quintScript)}, nil
}

func quintDir() (string, error) {
	return cache.Path(toolsFolder, "quint-"+QuintVersion+"-"+QuintDigest()[:12])
}

func fetchQuint(ctx context.Context, node, dir string) error {
	for name, content := range map[string]string{"package.json": quintManifest, "package-lock.json": quintLock} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			return err
		}
	}
	_, err := proc.Output(ctx, proc.Spec{
		Args:    []string{"npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier", "--prefer-offline", "--loglevel=error"},
		Dir:     dir,
		Timeout: installTimeout,
	})
	if errors.Is(err, proc.ErrNotFound) {
		return ErrNoNPM
	}
	if err != nil {
		return fmt.Errorf("installing Quint %s: %w", QuintVersion, err)
	}
	out, err := proc.Output(ctx, proc.Spec{Args: []string{node, quintScript, "--version"}, Dir: dir, Timeout: versionTimeout})
	if err != nil {
		return fmt.Errorf("the installed Quint does not start (it needs Node.js 18 or later): %w", err)
	}
	if version := strings.TrimSpace(string(out)); version != QuintVersion {
		return fmt.Errorf("the installed Quint has version %q, but the pin is %s", version, QuintVersion)
	}
	return nil
}
