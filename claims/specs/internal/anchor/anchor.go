// Package anchor warns of specs that may have fallen behind their source. It uses no network, so a
// remote source is only checked for having a pin.
package anchor

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/surety/surety/claims/specs/internal/spec"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/git"
)

var (
	commitID = regexp.MustCompile(`^[0-9a-fA-F]{4,64}$`)
	// localPath is a source that cannot be a URL whose scheme was left out.
	localPath = regexp.MustCompile(`^(?:/|\.\.?/|file://)`)
)

// Stale returns a warning for each spec whose Source has no pin, or is local and has moved past it.
func Stale(ctx context.Context, t *spec.Tree) []spec.Warning {
	var warnings []spec.Warning
	asked := map[[3]string]string{}
	for _, s := range t.Specs {
		if s.Source == "" {
			continue
		}
		key := [3]string{s.Source, s.SourcePath, s.Pinned}
		if _, known := asked[key]; !known {
			asked[key] = doubt(ctx, t.Root, s)
		}
		if asked[key] != "" {
			warnings = append(warnings, s.Warn(s.Lines["Source"], "%s may be stale: %s", s.Name, asked[key]))
		}
	}
	return warnings
}

func doubt(ctx context.Context, root string, s *spec.Spec) string {
	if s.Pinned == "" {
		return "it has a Source and no Pinned"
	}
	source := fspath.Real(root, strings.TrimPrefix(s.Source, "file://"))
	info, err := os.Stat(source)
	if err != nil {
		if localPath.MatchString(s.Source) {
			return "its Source cannot be read"
		}
		return ""
	}
	if commitID.MatchString(s.Pinned) {
		return pastCommit(ctx, source, info.IsDir(), strings.ToLower(s.Pinned))
	}
	if info.IsDir() {
		source = filepath.Join(source, s.SourcePath)
	}
	return pastTime(source, s.Pinned)
}

const movedPast = "its Source moved past the pin %s"

// pastCommit compares a repository by its HEAD, and a path inside one by the commits that touch it.
func pastCommit(ctx context.Context, source string, isDir bool, pin string) string {
	dir := source
	if !isDir {
		dir = filepath.Dir(source)
	} else if head, err := git.HeadAt(ctx, source); err == nil {
		if strings.HasPrefix(head, pin) || strings.HasPrefix(pin, head) {
			return ""
		}
		return fmt.Sprintf(movedPast+", to %.12s", pin, head)
	}
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return "its pin is a commit, and its Source is in no git checkout"
	}
	since, err := repo.Output(ctx, "rev-list", "-1", pin+"...HEAD", "--", ":(literal)"+source)
	switch {
	case err != nil:
		return fmt.Sprintf("its Source has no commit %s", pin)
	case len(since) > 0:
		return fmt.Sprintf(movedPast+", to %.12s", pin, since)
	}
	return ""
}

func pastTime(source, pin string) string {
	info, err := os.Stat(source)
	if err != nil {
		return "its Path cannot be read"
	}
	// A pin covers the whole of its last second or day.
	for layout, lasts := range map[string]time.Duration{time.RFC3339: time.Second, "2006-01-02T15:04:05": time.Second, time.DateOnly: 24 * time.Hour} {
		if at, err := time.Parse(layout, pin); err == nil {
			if info.ModTime().Before(at.Add(lasts)) {
				return ""
			}
			return fmt.Sprintf(movedPast, pin)
		}
	}
	return "its pin is neither a commit nor an ISO 8601 time"
}
