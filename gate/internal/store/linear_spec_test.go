package store_test

import (
	"slices"

	"github.com/surety/surety/gate/internal/history"
)

// This file is the sequential specification of one chain. It calls no production code. Attempts are
// numbered from 0 as they start.

type verb string

const (
	start  verb = "start"
	poll   verb = "poll"
	cancel verb = "cancel"
	list   verb = "list"
	finish verb = "finish"
	// exit is the end of a process, by SIGKILL or not.
	exit verb = "exit"
)

type request struct {
	Verb           verb
	Process, Chain int
	Attempt        int           // to poll, cancel or finish
	Declaration    string        // of a start
	Independent    bool          // of a start
	State          history.State // of a finish
}

type reply struct {
	Attempt int // that a start began or joined
	Joined  bool
	Seen    []sight // one for a poll or a cancel, all for a list
	// Error is never right: nothing is damaged, and every handle is known.
	Error string
	// Never marks a call whose process died in it. It took effect before that exit, or not at all.
	Never bool
}

// sight is what a caller learns of an attempt.
type sight struct {
	State history.State
	// Asked says that it is running and was asked to stop.
	Asked bool
}

type specAttempt struct {
	sight
	began request
}

type specState struct {
	attempts []specAttempt
	exited   uint64 // a bit for each process
}

func (s specState) equal(other specState) bool {
	return s.exited == other.exited && slices.Equal(s.attempts, other.attempts)
}

// step says whether the reply is the right one in this state, and what the state is afterwards.
func (s specState) step(in request, out reply) (bool, specState) {
	if s.exited&(1<<in.Process) != 0 {
		return out.Never, s
	}
	if in.Verb != start && in.Verb != list && in.Verb != exit && (in.Attempt < 0 || in.Attempt >= len(s.attempts)) {
		return false, s
	}
	s.attempts = slices.Clone(s.attempts)
	want := s.apply(in)
	same := out.Error == "" && out.Attempt == want.Attempt && out.Joined == want.Joined && slices.Equal(out.Seen, want.Seen)
	return same || out.Never, s
}

func (s *specState) apply(in request) (out reply) {
	switch in.Verb {
	case start:
		out.Attempt = slices.IndexFunc(s.attempts, func(a specAttempt) bool {
			return a.State == history.Running && a.began.Declaration == in.Declaration && !a.began.Independent && !in.Independent
		})
		if out.Joined = out.Attempt >= 0; !out.Joined {
			out.Attempt = len(s.attempts)
			s.attempts = append(s.attempts, specAttempt{sight{State: history.Running}, in})
		}
	case poll:
		out.Seen = []sight{s.attempts[in.Attempt].sight}
	case cancel:
		a := &s.attempts[in.Attempt]
		out.Seen = []sight{{State: a.State}}
		a.Asked = a.State == history.Running
	case list:
		for _, a := range s.attempts {
			out.Seen = append(out.Seen, a.sight)
		}
	case finish:
		a := &s.attempts[in.Attempt]
		if a.Asked && in.State == history.Passed {
			in.State = history.Cancelled
		}
		a.sight = sight{State: in.State}
	case exit:
		s.exited |= 1 << in.Process
		for i, a := range s.attempts {
			if a.State == history.Running && a.began.Process == in.Process {
				s.attempts[i].sight = sight{State: history.Lost}
			}
		}
	}
	return out
}
