package tree

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNextTickFollowsTheResolution(t *testing.T) {
	for ctime, want := range map[int64]int64{
		5_123_456_789: 5_123_456_790,
		5_120_000_000: 5_130_000_000,
		4_000_000_000: 6_000_000_000,
	} {
		assert.Equal(t, want, nextTick(ctime))
	}
}

// Recent kernels refine a timestamp that has been looked at, so real files
// cannot show that a snapshot waits.
func TestSealWaitsOutTheTick(t *testing.T) {
	stamped := func(at time.Time) reading {
		return reading{files: []file{{kind: regular, stamp: stamp{ctime: at.UnixNano()}}}}
	}
	recent := time.Now().Add(20 * time.Millisecond)
	require.NoError(t, new(Snapshot).seal(t.Context(), stamped(recent)))
	assert.Greater(t, fileClock(), recent.UnixNano())

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	assert.NoError(t, new(Snapshot).seal(ended, stamped(time.Now().Add(time.Hour))), "a wrong clock is not waited for")
}

func TestWhatCountsAsAMovedDirectory(t *testing.T) {
	old := dirStamp{stamp{inode: 1, ctime: 1, mtime: 1}, 1}
	written := dirStamp{stamp{inode: 1, ctime: 2, mtime: 2}, 1}
	onlyCtime := dirStamp{stamp{inode: 1, ctime: 2, mtime: 1}, 1}
	for name, c := range map[string]struct {
		parent, dir dirStamp
		moved       bool
	}{
		"renamed":                 {written, onlyCtime, true},
		"another inode":           {written, dirStamp{stamp{inode: 2, ctime: 2, mtime: 2}, 2}, true},
		"entries changed":         {written, written, false},
		"permissions set":         {old, onlyCtime, false},
		"copied up by an overlay": {written, dirStamp{onlyCtime.stamp, 2}, false},
	} {
		moved := movedDirectories(directories{".": old, "dir": old}, directories{".": c.parent, "dir": c.dir})
		assert.Equal(t, c.moved, moved["dir"], name)
	}
}

func TestReadStaysBelowTheRoot(t *testing.T) {
	for _, path := range []string{"../x", "/x", "./x"} {
		_, err := read(t.Context(), t.TempDir(), []string{path}, blobSum)
		assert.ErrorIs(t, err, errEscapes, path)
	}
}
