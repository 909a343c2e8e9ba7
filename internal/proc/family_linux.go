package proc

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// family follows a job's descendants, also those that leave its group.
type family struct {
	subreaper bool
	// strangers were children before the job began, such as the tee in `surety run > >(tee log)`.
	strangers []int
}

func leaderAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// toolAttributes end a tool with this process. Ctrl-C does not reach the tool's group, and a test
// binary dies of it without cancelling anything. SIGTERM lets git remove its locks.
func toolAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
}

// adopt makes this process the parent of every orphan below it.
func adopt() family {
	f := family{subreaper: unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == nil}
	var info unix.Siginfo
	if unix.Waitid(unix.P_ALL, 0, &info, unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil) == nil {
		for _, child := range processesByParent()[os.Getpid()] {
			f.strangers = append(f.strangers, child.PID)
		}
	}
	return f
}

func (f family) release() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0) }

func (f family) observable() bool { return f.subreaper }

func (f family) onlyStrangersLeft(group int) bool {
	if len(f.strangers) == 0 {
		return false
	}
	left := f.descendants(group)
	return len(left.inside)+len(left.outside)+left.unreaped == 0
}

func (f family) descendants(group int) kin {
	var found kin
	children := processesByParent()
	self := os.Getpid()
	for queue := []int{self}; len(queue) > 0; queue = queue[1:] {
		for _, p := range children[queue[0]] {
			if slices.Contains(f.strangers, p.PID) {
				continue
			}
			queue = append(queue, p.PID)
			if p.ended {
				found.unreaped++
				continue
			}
			if p.group == group {
				found.inside = append(found.inside, p.Process)
				continue
			}
			found.outside = append(found.outside, p.Process)
			if queue[0] == self {
				found.adopted = append(found.adopted, p.PID)
			}
		}
		delete(children, queue[0]) // ids reused during the scan must not form a loop
	}
	return found
}

type member struct {
	Process
	group int
	ended bool
}

// threadsField is where a stat file has the number of threads, counted from the state.
const threadsField = 17

// processesByParent reads /proc. A process that has ended, or ends meanwhile, is left out.
func processesByParent() map[int][]member {
	children := map[int][]member{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		// "pid (name) state parent group ...", where the name may hold any byte.
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		open, closing := bytes.IndexByte(stat, '('), bytes.LastIndexByte(stat, ')')
		if open < 0 || closing < open {
			continue
		}
		fields := strings.Fields(string(stat[closing+1:]))
		if len(fields) <= threadsField {
			continue
		}
		parent, _ := strconv.Atoi(fields[1])
		group, _ := strconv.Atoi(fields[2])
		// A zombie has ended, unless only its first thread has. One of this process's own stays until
		// it is reaped: it may have forked after the listing was read.
		ended := fields[0] == "Z" && fields[threadsField] == "1"
		if ended && parent != os.Getpid() {
			continue
		}
		name := strings.ToValidUTF8(string(stat[open+1:closing]), "?")
		children[parent] = append(children[parent], member{Process{pid, name}, group, ended})
	}
	return children
}
