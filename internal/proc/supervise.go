package proc

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// Job is a command whose whole process tree is watched.
type Job struct {
	Path           string // run as it is, so that a symlink keeps its meaning
	Args           []string
	Dir            string
	Env            []string
	Stdout, Stderr io.Writer
	Timeout        time.Duration
	// Grace is how long a descendant outside the group may outlive the leader, and the time
	// between SIGTERM and SIGKILL.
	Grace time.Duration
	// KeepDaemons leaves descendants outside the group alone when the job ends by itself.
	KeepDaemons bool
}

// Process names a descendant.
type Process struct {
	PID  int    `json:"pid"`
	Name string `json:"name"`
}

// Supervised is what became of a [Job].
type Supervised struct {
	PID      int
	Exit     Exit          // of the leader
	Duration time.Duration // until the leader and its group had ended
	Signals  []string      // sent to the group or its escapees: SIGTERM, SIGKILL, SIGKILL-denied
	// Lingered says that group members outlived the leader. Outlived says that they also outlived
	// the deadline, and Lingering names them where the platform can.
	Lingered, Outlived bool
	Lingering          []Process
	GroupEmpty         bool
	EscapesObserved    bool      // the platform can follow a descendant out of the group
	Escaped            []Process // alive outside the group a Grace after the leader ended
	OutputErr          error     // some output did not reach its writer
}

const pollInterval = 20 * time.Millisecond

// Supervise runs a job with the null device as stdin. It adopts and reaps every child of this
// process meanwhile, so nothing else in the process may wait for one. The error is for a job
// that did not start. A context that ends by a deadline is a timeout, else an interruption.
func Supervise(ctx context.Context, job Job) (Supervised, error) {
	// The leader's parent-death signal is tied to the thread that started it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	s := &supervisor{job: job, family: adopt(), wake: make(chan os.Signal, 1), ticker: time.NewTicker(pollInterval)}
	defer s.family.release()
	defer s.ticker.Stop()
	signal.Notify(s.wake, syscall.SIGCHLD)
	defer signal.Stop(s.wake)

	streams, err := openStreams(job.Stdout, job.Stderr)
	if err != nil {
		return Supervised{}, err
	}
	started := time.Now()
	deadline, cancel := context.WithTimeout(ctx, job.Timeout)
	defer cancel()
	leader, err := os.StartProcess(job.Path, job.Args, &os.ProcAttr{Dir: job.Dir, Env: job.Env, Files: streams.child, Sys: leaderAttributes()})
	streams.closeChildEnds()
	if err != nil {
		return Supervised{}, errors.Join(err, streams.drain())
	}
	s.PID, s.Exit.Code, s.EscapesObserved = leader.Pid, -1, s.family.observable()
	_ = leader.Release() // reap waits for it, with every other child

	s.awaitGroup(deadline)
	s.Duration = time.Since(started)
	s.awaitEscapees(ctx)
	s.GroupEmpty = s.groupGone()
	s.OutputErr = streams.drain()
	return s.Supervised, nil
}

type supervisor struct {
	Supervised
	job    Job
	family family
	wake   chan os.Signal
	ticker *time.Ticker

	leaderEnded time.Time // zero while the leader runs
	emptied     bool      // once empty, the group's id may be reused and is never signalled again
	childless   bool
}

// awaitGroup returns when the leader and its group have ended, by themselves or by force.
func (s *supervisor) awaitGroup(deadline context.Context) {
	if !s.until(deadline, func() bool { return !s.leaderEnded.IsZero() }) {
		s.terminate(true)
		s.Exit = s.Exit.cutShort(deadline)
		return
	}
	s.Lingered = !s.groupGone()
	if s.until(deadline, func() bool { s.noteEscapes(); return s.groupGone() }) {
		return
	}
	if Interrupted(deadline) {
		s.Exit.Interrupted = true
	} else {
		s.Outlived, s.Lingering = true, s.family.descendants(s.PID).inside
	}
	s.terminate(s.Exit.Interrupted)
}

// awaitEscapees gives descendants outside the group the rest of their grace, then ends them.
func (s *supervisor) awaitEscapees(ctx context.Context) {
	if s.job.KeepDaemons || s.Exit.TimedOut || s.Exit.Interrupted {
		return
	}
	s.until(context.Background(), func() bool {
		over := s.graceOver() // before the look, or the grace could end without one
		s.noteEscapes()
		s.Exit.Interrupted = Interrupted(ctx)
		return s.Exit.Interrupted || s.Escaped != nil || s.familyGone() || over
	})
	if s.reap(); !s.familyGone() {
		if s.Escaped == nil && !s.Exit.Interrupted {
			// A descendant that keeps forking can slip between two looks, but not past the kernel.
			s.Escaped = []Process{{Name: "unknown"}}
		}
		s.terminate(true)
	}
}

func (s *supervisor) graceOver() bool { return time.Since(s.leaderEnded) >= s.job.Grace }

func (s *supervisor) noteEscapes() {
	if !s.job.KeepDaemons && s.Escaped == nil && s.graceOver() {
		s.Escaped = s.family.descendants(s.PID).outside
	}
}

// terminate ends the group and, if asked, the descendants outside it. Those are signalled only
// once they are children of this process, whose ids cannot be reused before they are reaped.
func (s *supervisor) terminate(escapees bool) {
	for _, sig := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		sent := map[int]bool{}
		grace, cancel := context.WithTimeout(context.Background(), s.job.Grace)
		gone := s.until(grace, func() bool {
			var targets []int
			if !s.groupGone() {
				targets = append(targets, -s.PID)
			}
			if escapees {
				targets = append(targets, s.family.descendants(s.PID).adopted...)
			}
			for _, target := range targets {
				if !sent[target] || sig == syscall.SIGKILL {
					sent[target] = true
					s.send(target, sig)
				}
			}
			return !s.leaderEnded.IsZero() && s.groupGone() && (!escapees || s.familyGone())
		})
		cancel()
		if gone {
			return
		}
	}
}

func (s *supervisor) send(target int, sig syscall.Signal) {
	name := signalName(sig)
	if errors.Is(syscall.Kill(target, sig), syscall.EPERM) {
		name += "-denied"
	}
	if !slices.Contains(s.Signals, name) {
		s.Signals = append(s.Signals, name)
	}
}

// until reaps children until done holds, and reports false if the context ended first. The
// context is looked at first: what is only seen after a deadline is not known to have met it.
func (s *supervisor) until(ctx context.Context, done func() bool) bool {
	for ctx.Err() == nil {
		s.reap()
		if done() {
			return true
		}
		select {
		case <-ctx.Done():
		case <-s.wake:
		case <-s.ticker.C:
		}
	}
	return false
}

func (s *supervisor) reap() {
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, syscall.WNOHANG, nil)
		switch {
		case errors.Is(err, syscall.EINTR):
		case pid <= 0:
			s.childless = errors.Is(err, syscall.ECHILD)
			return
		case pid == s.PID && s.leaderEnded.IsZero():
			s.Exit, s.leaderEnded = exitOf(status), time.Now()
		}
	}
}

func (s *supervisor) groupGone() bool {
	s.emptied = s.emptied || errors.Is(syscall.Kill(-s.PID, 0), syscall.ESRCH)
	return s.emptied
}

func (s *supervisor) familyGone() bool { return s.childless || s.family.onlyStrangersLeft(s.PID) }

// kin is the job's living descendants, by whether they are in its group.
type kin struct {
	inside, outside []Process
	adopted         []int // those outside that are children of this process
	unreaped        int   // children that have ended, and are in neither list
}
