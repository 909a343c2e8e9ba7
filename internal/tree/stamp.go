package tree

import (
	"context"
	"path"
	"time"

	"golang.org/x/sys/unix"
)

// stamp is the stat data that tells whether an inode was disturbed. Times are
// in nanoseconds. A program can put mtime back, but not ctime.
type stamp struct {
	device, inode uint64
	ctime, mtime  int64
}

func stampOf(st *unix.Stat_t) stamp {
	return stamp{
		device: uint64(st.Dev), //nolint:unconvert // It is signed on macOS.
		inode:  st.Ino,
		ctime:  st.Ctim.Nano(),
		mtime:  st.Mtim.Nano(),
	}
}

// ChangeTime is when a file was last written, linked or given new permissions, if that can be read.
func ChangeTime(path string) (time.Time, bool) {
	var st unix.Stat_t
	err := unix.Stat(path, &st)
	return time.Unix(0, stampOf(&st).ctime), err == nil
}

// dirStamp is the stamp of a directory.
type dirStamp struct {
	stamp
	// born is the creation time, or 0 if it is not known.
	born int64
}

// directories has the directories above a snapshot's files, by path. The root
// is ".", and its parent is aboveRoot.
type directories map[string]dirStamp

const aboveRoot = ".."

// movedDirectories returns the directories that were replaced, or moved away
// and back. A move changes no stamp of the files inside.
//
// Adding or removing an entry sets a directory's mtime and ctime to one value.
// A move sets only its ctime, and changes its parent too. So does an overlay
// file system when it first copies a directory to its upper layer, but that
// copy has a new creation time.
func movedDirectories(before, after directories) map[string]bool {
	moved := map[string]bool{}
	for dir, was := range before {
		is, ok := after[dir]
		if !ok || dir == aboveRoot {
			continue
		}
		parent := path.Dir(dir)
		if dir == "." {
			parent = aboveRoot
		}
		replaced := was.device != is.device || was.inode != is.inode
		renamed := was.ctime != is.ctime && is.ctime != is.mtime && was.born == is.born && before[parent] != after[parent]
		if replaced || renamed {
			moved[dir] = true
		}
	}
	return moved
}

// below reports whether one of dirs is above the file.
func below(dirs map[string]bool, name string) bool {
	for len(dirs) > 0 && name != "." {
		if name = path.Dir(name); dirs[name] {
			return true
		}
	}
	return false
}

// coarsestTick is the resolution of the file systems that keep whole seconds,
// or even ones.
const coarsestTick = 2 * time.Second

// nextTick returns the time from which a change is sure to get a ctime other
// than this one. The file system's resolution shows in the trailing zeros.
func nextTick(ctime int64) int64 {
	if ctime%int64(time.Second) == 0 {
		return ctime + int64(coarsestTick)
	}
	tick := int64(1)
	for ctime%(tick*10) == 0 {
		tick *= 10
	}
	return ctime + tick
}

// settle waits until the clock has left the tick of the newest ctime in s.
// Until then a file could be edited and restored under an unchanged stamp.
func settle(ctx context.Context, s *Snapshot) error {
	// A ctime far ahead of the clock cannot be given out again soon.
	horizon := time.Now().Add(coarsestTick).UnixNano()
	var until int64
	include := func(ctime int64) {
		if ctime <= horizon {
			until = max(until, nextTick(ctime))
		}
	}
	for i := range s.files {
		include(s.files[i].stamp.ctime)
	}
	for _, dir := range s.dirs {
		include(dir.ctime)
	}
	for fileClock() < until {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(time.Millisecond):
		}
	}
	return nil
}
