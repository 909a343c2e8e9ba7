package gate_test

import (
	"slices"
	"testing"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/replay"
)

// TestGateConforms holds the gate's decisions and its receipt encoding to models/gate.qnt.
func TestGateConforms(t *testing.T) {
	replay.Run(t, "gate", func(t testing.TB) replay.Driver[gateState] { return gateDriver(newMemoryWorld(t)) })
}

// gateState is the part of the model that production can be asked about.
type gateState struct {
	Launched  bool
	Recorded  conclusion
	Judgement judgement
}

type conclusion struct {
	Outcome receipt.Outcome
	Reasons map[string]struct{}
}

type judgement struct {
	Status, Overall string
	Reasons         map[string]struct{}
}

type damage struct{ File, Kind string }

func setOf[S ~string](items []S) map[string]struct{} {
	set := map[string]struct{}{}
	for _, item := range items {
		set[string(item)] = struct{}{}
	}
	return set
}

// world makes the model's events happen around the gate, in memory or for real. It draws no
// conclusion of its own.
type world interface {
	start(s scene)
	disturb(event string)
	restore(event string)
	spawn(descendant string)
	end(ending string)
	editReceipt(edit string)
	damageFolder(d damage)
	declareSibling(status string)
	verify(s scene) judgement
	// observe says whether a command was launched, and what the recorder has concluded.
	observe() (bool, receipt.Gate)
}

func gateDriver(w world) replay.Driver[gateState] {
	var s scene
	var judged judgement
	pick := replay.Pick[string]
	actions := map[string]func(*replay.Step) error{}
	for name, act := range map[string]func(*replay.Step){
		"declare": func(step *replay.Step) {
			s.mode, s.pinned, s.allowance = receipt.Mode(pick(step, "mode")), replay.Pick[bool](step, "pinned"), pick(step, "allow")
		},
		"misdirect": func(step *replay.Step) { s.request = pick(step, "request") },
		"obstruct":  func(step *replay.Step) { s.obstacles = append(s.obstacles, pick(step, "obstacle")) },
		// Whether to launch is production's choice, so these two are one call.
		"refuse":         func(*replay.Step) { w.start(s) },
		"launch":         func(*replay.Step) { w.start(s) },
		"disturb":        func(step *replay.Step) { w.disturb(pick(step, "event")) },
		"restore":        func(step *replay.Step) { w.restore(pick(step, "event")) },
		"spawn":          func(step *replay.Step) { w.spawn(pick(step, "descendant")) },
		"exitZero":       func(*replay.Step) { w.end("exitZero") },
		"endBadly":       func(step *replay.Step) { w.end(pick(step, "ending")) },
		"forge":          func(step *replay.Step) { w.editReceipt(pick(step, "edit")) },
		"editReceipt":    func(step *replay.Step) { w.editReceipt(pick(step, "edit")) },
		"damageFolder":   func(step *replay.Step) { w.damageFolder(replay.Pick[damage](step, "damage")) },
		"declareSibling": func(step *replay.Step) { w.declareSibling(pick(step, "status")) },
		"verify":         func(*replay.Step) { judged = w.verify(s) },
	} {
		actions[name] = func(step *replay.Step) error {
			judged = judgement{}
			act(step)
			return nil
		}
	}
	return replay.Driver[gateState]{Actions: actions, State: func() (gateState, error) {
		launched, gate := w.observe()
		return gateState{launched, conclusion{gate.Outcome, setOf[reason.Code](gate.Reasons)}, judged}, nil
	}}
}

// scene is what was declared, and all that is settled before the run starts.
type scene struct {
	mode               receipt.Mode
	pinned             bool
	allowance, request string
	obstacles          []string
}

// site is where a world keeps things.
type site struct {
	cwd, executable, otherExecutable string
	args                             []string
	commit, otherCommit              string
	worktree, otherWorktree          string
	fingerprint                      string
}

func (s scene) has(obstacle string) bool { return slices.Contains(s.obstacles, obstacle) }

func (s scene) declared(at site) decide.Check {
	check := decide.Check{
		Label: "unit", Cwd: at.cwd, Argv: append([]string{at.executable}, at.args...),
		Mode: s.mode, Identity: at.commit, AllowDaemons: s.allowance == "daemons",
	}
	switch s.mode {
	case receipt.SourceOnly:
		check.Identity = "the draft"
		if s.pinned {
			check.Fingerprint = at.fingerprint
		}
	case receipt.Worktree:
		check.Identity = at.worktree
	}
	switch s.allowance {
	case "rewrite":
		check.AllowRewrite = []string{"**/generated.txt"}
	case "outputs":
		check.Outputs = []string{"**/generated.txt"}
	}
	return check
}

// requested is the check as the recorder is asked to run it.
func (s scene) requested(at site) decide.Check {
	switch {
	case s.request == "asWorktree":
		s.mode = receipt.Worktree
	case s.request == "otherMode" && s.mode == receipt.Committed:
		s.mode = receipt.SourceOnly
	case s.request == "otherMode":
		s.mode = receipt.Committed
	}
	check := s.declared(at)
	switch s.request {
	case "otherLabel":
		check.Label = "lint"
	case "otherCwd":
		check.Cwd += "/sub"
	case "otherExecutable":
		check.Argv[0] = at.otherExecutable
	case "otherArgs":
		check.Argv = append(check.Argv, "-short")
	case "otherIdentity":
		check.Identity = at.otherCommit // it serves as a description too
		if s.mode == receipt.Worktree {
			check.Identity = at.otherWorktree
		}
	case "otherFiles":
		check.Fingerprint = ""
	case "extraOutputs":
		check.Outputs = append(check.Outputs, "**/gen*")
	case "extraRewrite":
		check.AllowRewrite = append(check.AllowRewrite, "**/gen*")
	case "extraDaemons":
		check.AllowDaemons = true
	case "noAllowance":
		check.Outputs, check.AllowRewrite, check.AllowDaemons = nil, nil, false
	}
	if s.has("shortSha") {
		check.Identity = check.Identity[:12]
	}
	return check
}

// editedFile is the file that each of the model's edits is made to.
var editedFile = map[string]string{"sourceEdited": "sub/source.txt", "generatedEdited": "sub/generated.txt"}
