package commit_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims/specs/internal/commit"
	"github.com/surety/surety/internal/gittest"
)

func TestPathsCommitsThoseFilesAndNoOther(t *testing.T) {
	gittest.Isolate()
	repo := gittest.New(t)
	repo.Git("config", "user.name", "test")
	repo.Git("config", "user.email", "test@example.com")
	repo.Write("app/gone", "")
	repo.Commit()
	repo.Remove("app/gone")
	for _, name := range []string{"app/*.json", "app/other.json", "app/staged"} {
		repo.Write(name, name)
	}
	repo.Git("add", "app/staged")
	t.Setenv("GIT_INDEX_FILE", repo.Path(".git/another"))

	id, err := commit.Paths(t.Context(), repo.Path("app"), "verify: it", []string{"*.json", "gone"})
	require.NoError(t, err)
	assert.Equal(t, id+" verify: it\n\nA\tapp/*.json\nD\tapp/gone", repo.Git("show", "--format=%H %s", "--name-status"))
	for _, paths := range [][]string{nil, {"*.json"}} {
		_, err = commit.Paths(t.Context(), repo.Path("app"), "again", paths)
		require.ErrorIs(t, err, commit.ErrNothing)
	}
	assert.Equal(t, "A  app/staged\n?? app/other.json", repo.Git("status", "--short"))
}
