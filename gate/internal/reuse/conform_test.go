package reuse_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/surety/surety/replay"
)

// TestReuseConforms holds the decision to reuse, and the history under it, to models/reuse.qnt.
func TestReuseConforms(t *testing.T) {
	stamps := twoStamps(t)
	replay.Run(t, "reuse", func(t testing.TB) replay.Driver[state] { return driver(newMemoryWorld(t, stamps)) })
}

// state is the part of the model that production can be asked about.
type state struct {
	Answer   answer
	Attempts []listed
}

type answer struct {
	Refusal refusal
	Unkept  []string
}

type refusal struct {
	Code   string
	Fields []string
}

// listed is an attempt. Source counts from 1, and is 0 for a run.
type listed struct {
	State  string
	Source int
}

// setup is the model's Setup, less the key.
type setup struct {
	changed []string
	kind    string
}

func (s setup) has(part string) bool { return slices.Contains(s.changed, part) }

// choose gives a part's first value, or its second once it has changed.
func (s setup) choose(part, first, second string) string {
	if s.has(part) {
		return second
	}
	return first
}

type disturbance struct {
	Part, Kind string
	Look       int
}

// call is one `surety run`.
type call struct {
	reuse, independent bool
	ending             string // of the command, if it runs
	// looks are done in turn, one before each look at the context. Those left over are done at the end.
	looks []func()
	// rival is done after the history was judged, and before the reuse is appended.
	rival func()
}

// world makes the model's events happen around the gate, in memory or for real. It draws no
// conclusion of its own.
type world interface {
	arrange(s setup)
	swapKey()
	// disturb makes a part "changed" or "unreadable" until undo is called.
	disturb(part, kind string) (undo func())
	// call returns the refusal, if reuse was refused, and the attempt's warnings.
	call(c call) (refusal, []string)
	// startOther leaves an attempt running, until endOther.
	startOther(independent bool)
	// runBeside is a call that passes, unless it joins the other attempt. It does not wait for that one.
	runBeside()
	endOther(ending string)
	// damage alters a file of the run that the latest attempt on this input stands on.
	damage(file string)
	attempts() []listed
}

func driver(w world) replay.Driver[state] {
	now := setup{kind: "reusable"}
	var last answer
	var swapped bool
	calls := func(c call) {
		refused, warnings := w.call(c)
		last = answer{refused, unkept(warnings)}
	}
	arrange := func(s setup) {
		now = s
		w.arrange(s)
	}
	arrange(now)
	rivals := map[string]func(){
		"running": func() { w.startOther(true) },
		"failed":  func() { w.call(call{ending: "failed"}) },
		"passed":  func() { w.call(call{ending: "passed"}) },
		"reused":  func() { w.call(call{ending: "passed", reuse: true}) },
	}
	pick := replay.Pick[string]
	actions := map[string]func(*replay.Step) error{}
	for name, act := range map[string]func(*replay.Step){
		"runWell":  func(*replay.Step) { calls(call{ending: "passed"}) },
		"runBadly": func(s *replay.Step) { calls(call{ending: pick(s, "ending")}) },
		"runDisturbed": func(s *replay.Step) {
			calls(call{ending: "passed", looks: looks(w, replay.Pick[disturbance](s, "during"))})
		},
		"runTogether":    func(s *replay.Step) { together(w, replay.Pick[sights](s, "sights")) },
		"ask":            func(*replay.Step) { calls(call{ending: "passed", reuse: true}) },
		"askIndependent": func(*replay.Step) { calls(call{ending: "passed", reuse: true, independent: true}) },
		"askDisturbed": func(s *replay.Step) {
			calls(call{ending: "passed", reuse: true, looks: looks(w, replay.Pick[disturbance](s, "meanwhile"))})
		},
		"askRaced":   func(s *replay.Step) { calls(call{ending: "passed", reuse: true, rival: rivals[pick(s, "rival")]}) },
		"startOther": func(*replay.Step) { w.startOther(true) },
		"endOther":   func(s *replay.Step) { w.endOther(pick(s, "fate")) },
		"change":     func(s *replay.Step) { arrange(setup{append(now.changed, pick(s, "part")), now.kind}) },
		"declare":    func(s *replay.Step) { arrange(setup{now.changed, pick(s, "kind")}) },
		"damage":     func(s *replay.Step) { w.damage(pick(s, "file")) },
		"swapKey": func(*replay.Step) {
			swapped = true
			w.swapKey()
		},
		"changeBack": func(*replay.Step) {
			if arrange(setup{kind: "reusable"}); swapped {
				swapped = false
				w.swapKey()
			}
		},
	} {
		actions[name] = func(s *replay.Step) error {
			last = answer{}
			act(s)
			return nil
		}
	}
	return replay.Driver[state]{Actions: actions, State: func() (state, error) { return state{last, w.attempts()}, nil }}
}

// sights are how the probe looks to each of two callers.
type sights struct{ First, Second string }

func together(w world, s sights) {
	seeing := func(sight string, do func()) {
		if sight != "" {
			defer w.disturb("probe", sight)()
		}
		do()
	}
	seeing(s.First, func() { w.startOther(false) })
	seeing(s.Second, w.runBeside)
	seeing(s.First, func() { w.endOther("passed") })
}

// looks makes a disturbance happen before its look, and undoes it before the next or, if it is
// "restored", at once.
func looks(w world, d disturbance) []func() {
	steps := slices.Repeat([]func(){func() {}}, d.Look-1)
	if d.Kind == "restored" {
		return append(steps, func() { w.disturb(d.Part, "changed")() })
	}
	var undo func()
	return append(steps, func() { undo = w.disturb(d.Part, d.Kind) }, func() { undo() })
}

// unkept reads the fields from the warning that a result will not be reused.
func unkept(warnings []string) (fields []string) {
	for _, warning := range warnings {
		for _, lead := range []string{"will not be reused: cannot read ", "will not be reused: changed meanwhile: "} {
			if _, named, found := strings.Cut(warning, lead); found {
				named, _, _ = strings.Cut(named, " (")
				fields = append(fields, strings.Split(named, ", ")...)
			}
		}
	}
	return fields
}
