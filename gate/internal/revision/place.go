package revision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/git"
)

// Base loads the config that a revision has for the folder with this real path. It refuses wherever
// a change may have led the caller from one project's folder into another's.
func Base(ctx context.Context, dir, name string) (c *config.Config, r Revision, err error) {
	repo, err := git.Open(ctx, dir)
	if err == nil {
		err = cmp.Or(refuseEmbedded(ctx, repo, dir), refuseSubmodule(ctx, repo))
	}
	if err != nil {
		return nil, r, err
	}
	r, err = Open(ctx, repo, name)
	if err == nil {
		err = r.refuseDetour(ctx, dir)
	}
	if err == nil {
		c, err = r.Config(ctx, dir)
	}
	return c, r, err
}

// refuseEmbedded is needed because a change can commit files that git takes for a repository's own.
func refuseEmbedded(ctx context.Context, repo *git.Repo, dir string) error {
	out, err := repo.Output(ctx, "rev-parse", "--absolute-git-dir")
	if gitDir := strings.TrimSuffix(string(out), "\n"); err == nil && fspath.Within(gitDir, dir) {
		err = fmt.Errorf("git takes %s for a repository, whose history a change may have written; remove its HEAD, objects and refs", gitDir)
	}
	return err
}

// refuseSubmodule is needed because a change chooses its submodules, and so what a name means in them.
func refuseSubmodule(ctx context.Context, repo *git.Repo) error {
	outer, err := git.Open(ctx, filepath.Dir(repo.Root))
	if errors.Is(err, git.ErrNotACheckout) {
		return nil
	} else if err != nil {
		return err
	}
	name, _ := filepath.Rel(outer.Root, repo.Root) // both are absolute
	tracked, err := outer.Output(ctx, "--literal-pathspecs", "ls-files", "-z", "--", name)
	if err == nil && outer.Root != repo.Root && len(tracked) > 0 {
		err = fmt.Errorf("%s is a submodule of %s, which chooses its history; judge it in a checkout of its own", name, outer.Root)
	}
	return err
}

// refuseDetour looks for a symlink that now leads to dir, from a place that the commit has in another
// project. A process cannot tell by which way it came to its working directory.
func (r Revision) refuseDetour(ctx context.Context, dir string) error {
	places := map[string]bool{}
	for name, entry := range r.entries {
		if entry.Mode != git.Symlink {
			name = path.Dir(name)
		}
		for ; name != "." && !places[name]; name = path.Dir(name) {
			places[name] = true
		}
	}
	own, _ := r.nearest(r.below(dir))
	for _, place := range slices.Sorted(maps.Keys(places)) {
		if _, err := os.Readlink(r.absolute(place)); err != nil {
			continue
		}
		rest, _ := filepath.Rel(fspath.Real(r.repo.Root, place), dir) // both are absolute
		if !filepath.IsLocal(rest) {
			continue
		}
		// A way that led out of the commit led to none of its projects.
		if was, err := r.resolve(ctx, path.Join(place, rest)); err == nil {
			if root, found := r.nearest(was); found && root != own {
				return fmt.Errorf("the change makes %s a symlink that leads here, away from %s; the owner of the branch rule has to let such a change through",
					place, path.Join(root, config.FileName))
			}
		}
	}
	return nil
}
