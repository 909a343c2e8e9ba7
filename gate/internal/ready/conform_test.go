package ready_test

import (
	"errors"
	"slices"
	"strings"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/replay"
)

// These types are those of models/attempts.qnt.
type (
	fault  struct{ At, Kind string }
	member struct {
		Check    string
		Required bool
	}
	setting struct {
		input, declaration int
		lineup             []member
		policy             string
	}
	reply struct {
		Outcome  string
		Attempts []int
		States   []string
	}
	standing struct {
		Outcome              string
		Reasons              []string
		Blocks, AfterFailure bool
		Waiver               int
	}
	verdict struct {
		Ready, Finding bool
		Reasons        []string
		Checks         []standing
	}
)

// sighting is an attempt as production reports it.
type sighting struct{ handle, state string }

// world makes the model's steps happen around the gate, in memory or for real. It draws no
// conclusion of its own.
type world interface {
	files
	set(now setting)
	subject(check string) history.Subject
	// reader is a store that calls before ahead of each operation on its disk.
	reader(before func(operation, name string)) store.Store

	start(check string, independent bool, f fault) (handle string, joined bool, err error)
	finish(handle, ending string, f fault) error
	kill(handle string)
	poll(handle string) (state string, err error)
	cancel(handle string, f fault) (state string, err error)
	waive(check string, f fault, reason string) error
	// list gives the attempts oldest first, and the damage that kept others out.
	list() ([]sighting, error)
}

// session numbers what production names by handles, and keeps the last answer.
type session struct {
	world
	now     setting
	reply   reply
	handles []string
	// subjects holds each chain that a start was aimed at, by its name.
	subjects map[string]history.Subject
	waivers  []string // the reasons of those that production has shown
	asked    int      // how many waivers were asked for
	backup   map[string][]byte
}

func newSession(w world) *session {
	s := &session{world: w, now: setting{input: 1, declaration: 1, lineup: []member{{"unit", true}}}, subjects: map[string]history.Subject{}}
	s.set(s.now)
	// Nobody was given these: the model's -1 and 0.
	s.handles = []string{"../../heads/none", history.Handle(s.subject("unit"), [6]byte{})}
	return s
}

func (s *session) handle(id int) string { return s.handles[id+1] }

func (s *session) id(handle string) int {
	if !slices.Contains(s.handles, handle) {
		s.handles = append(s.handles, handle)
	}
	return slices.Index(s.handles, handle) - 1
}

// states is the model's variable of that name. A start that crashed is first seen here.
func (s *session) states(seen []sighting) []string {
	for _, a := range seen {
		s.id(a.handle)
	}
	states := slices.Repeat([]string{"unreadable"}, len(s.handles)-2)
	for _, a := range seen {
		states[s.id(a.handle)-1] = a.state
	}
	return states
}

// waiver numbers a waiver by when it was first seen, which is at the step that made it.
func (s *session) waiver(reason string) int {
	if !slices.Contains(s.waivers, reason) {
		s.waivers = append(s.waivers, reason)
	}
	return slices.Index(s.waivers, reason) + 1
}

// refusals are the errors that the model tells apart. Any other is "failed".
var refusals = map[string]error{
	"damaged": store.ErrDamaged, "unknown": store.ErrUnknownHandle, "running": store.ErrRunning,
	"partial": store.ErrPartial, "badBundle": store.ErrBadCargo,
}

func answer(err error, outcome string, attempts ...int) reply {
	if err == nil {
		return reply{Outcome: outcome, Attempts: attempts}
	}
	for name, refusal := range refusals {
		if errors.Is(err, refusal) {
			return reply{Outcome: name}
		}
	}
	return reply{Outcome: "failed"}
}

func found(id int, state string, err error) reply {
	r := answer(err, "found", id)
	if err == nil {
		r.States = []string{state}
	}
	return r
}

func (s *session) begin(check string, independent bool, f fault) reply {
	subject := s.subject(check)
	s.subjects[subject.Name()] = subject
	handle, joined, err := s.start(check, independent, f)
	if err != nil {
		return answer(err, "")
	}
	return answer(nil, map[bool]string{false: "started", true: "joined"}[joined], s.id(handle))
}

// moments are the reader's operations before which the model lets a whole call happen.
var moments = map[string]struct{ operation, folder string }{
	"listed": {"read", "heads/"}, "headless": {"list", "attempts/"}, "headRead": {"read", "chains/"}, "loaded": {"locked", "attempts/"},
}

// duringRead makes a call inside a read of a chain. If that read has no such moment, the call follows it.
func (s *session) duringRead(subject history.Subject, moment string, call func() reply) (r reply) {
	at := moments[moment]
	chain, err := s.reader(func(operation, name string) {
		if r.Outcome == "" && operation == at.operation && strings.HasPrefix(name, at.folder) {
			r = call()
		}
	}).Read(subject)
	if r.Outcome == "" {
		r = call()
	}
	if err != nil {
		return answer(err, "")
	}
	for _, a := range chain.Attempts {
		r.States = append(r.States, string(a.State))
	}
	return r
}

func (s *session) actions() map[string]func(*replay.Step) error {
	text := replay.Pick[string]
	id := func(step *replay.Step) int { return replay.Pick[int](step, "id") }
	handle := func(step *replay.Step) string { return s.handle(id(step)) }
	faultOf := func(step *replay.Step) fault { return replay.Pick[fault](step, "fault") }
	actions := map[string]func(*replay.Step) error{}
	for name, call := range map[string]func(*replay.Step) reply{
		"start": func(step *replay.Step) reply {
			return s.begin(text(step, "check"), replay.Pick[bool](step, "independent"), faultOf(step))
		},
		"finish": func(step *replay.Step) reply {
			return answer(s.finish(handle(step), text(step, "ending"), faultOf(step)), "finished", id(step))
		},
		"poll": func(step *replay.Step) reply {
			state, err := s.poll(handle(step))
			return found(id(step), state, err)
		},
		"cancel": func(step *replay.Step) reply {
			state, err := s.cancel(handle(step), faultOf(step))
			return found(id(step), state, err)
		},
		"list": func(*replay.Step) reply {
			seen, err := s.list()
			r := answer(err, "listed")
			for _, a := range seen {
				r.Attempts, r.States = append(r.Attempts, s.id(a.handle)), append(r.States, a.state)
			}
			return r
		},
		"waive": func(step *replay.Step) reply {
			s.asked++
			return answer(s.waive(text(step, "check"), faultOf(step), strings.Repeat("why", s.asked)), "waived")
		},
		"startDuringRead": func(step *replay.Step) reply {
			check := text(step, "check")
			return s.duringRead(s.subject(check), text(step, "moment"), func() reply { return s.begin(check, false, fault{}) })
		},
		"finishDuringRead": func(step *replay.Step) reply {
			return s.duringRead(s.subjects[handle(step)[:history.NameLength]], text(step, "moment"), func() reply {
				return answer(s.finish(handle(step), "pass", fault{}), "finished", id(step))
			})
		},
	} {
		actions[name] = func(step *replay.Step) error {
			s.reply = call(step)
			return nil
		}
	}
	for name, happen := range map[string]func(*replay.Step){
		"kill":           func(step *replay.Step) { s.kill(handle(step)) },
		"unlock":         func(step *replay.Step) { s.remove(store.Folder(handle(step)) + ".lock") },
		"changeInput":    func(*replay.Step) { s.now.input = 3 - s.now.input; s.set(s.now) },
		"redeclare":      func(*replay.Step) { s.now.declaration = 3 - s.now.declaration; s.set(s.now) },
		"setLineup":      func(step *replay.Step) { s.now.lineup = replay.Pick[[]member](step, "lineup"); s.set(s.now) },
		"setPolicy":      func(step *replay.Step) { s.now.policy = text(step, "policy"); s.set(s.now) },
		"damageHistory":  func(step *replay.Step) { s.damage(text(step, "check"), text(step, "damage")) },
		"corruptHistory": func(step *replay.Step) { s.damage("unit", text(step, "corruption")) },
		"repair":         func(*replay.Step) { s.repair() },
		"damageEvidence": func(step *replay.Step) { s.harm(store.Folder(handle(step)), text(step, "harm")) },
	} {
		actions[name] = func(step *replay.Step) error {
			s.reply = reply{}
			happen(step)
			return nil
		}
	}
	return actions
}

// tripwire finds the write that a fault is at, among one call's locks and publications.
type tripwire struct {
	at       string
	recorded bool
}

// trips takes a file's name below the evidence folder.
func (t *tripwire) trips(name string) bool {
	folder, _, _ := strings.Cut(name, "/")
	write := map[string]string{"lock": "turn", "key.json": "key", "order.json": "order", "chains": "record", "heads": "head", "attempts": "receipt", "seals": "seal"}[folder]
	switch {
	case write == "record" && t.recorded:
		write = "secondRecord"
	case write == "record":
		t.recorded = true
	case write == "head" && !t.recorded:
		write = "birth"
	case strings.HasSuffix(name, ".lock"):
		write = "lock"
	}
	return t.at != "" && write == t.at
}
