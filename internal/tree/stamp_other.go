//go:build !linux

package tree

import "time"

// fileClock returns the earliest time that the kernel could stamp on a file now.
func fileClock() int64 {
	return time.Now().Add(-time.Millisecond).UnixNano()
}

// birthTime is needed only for Linux's overlay file system.
func birthTime(int) int64 { return 0 }
