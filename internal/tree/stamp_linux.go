package tree

import (
	"time"

	"golang.org/x/sys/unix"
)

// fileClock returns the earliest time that the kernel could stamp on a file
// now. It lags the ordinary clock by up to a scheduler tick.
func fileClock() int64 {
	var now unix.Timespec
	if unix.ClockGettime(unix.CLOCK_REALTIME_COARSE, &now) != nil {
		return time.Now().Add(-coarsestTick).UnixNano()
	}
	return now.Nano()
}

// birthTime returns when an open directory was created, or 0 if that is not known.
func birthTime(fd int) int64 {
	var st unix.Statx_t
	if unix.Statx(fd, "", unix.AT_EMPTY_PATH, unix.STATX_BTIME, &st) != nil || st.Mask&unix.STATX_BTIME == 0 {
		return 0
	}
	return time.Unix(st.Btime.Sec, int64(st.Btime.Nsec)).UnixNano()
}
