package ready_test

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"syscall"

	"github.com/go-json-experiment/json"

	"github.com/surety/surety/gate"
	"github.com/surety/surety/gate/internal/durable"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/store"
)

// Every writer is this test binary again, which a mutant's overlay reaches. It kills only itself.
const writerFlag = "-attempts-writer"

// errand is one call for a process to make.
type errand struct {
	Call    string // supervise, cancel, waive or import
	Project gate.Project
	Fault   fault
	// Socket leads to the driver. Target is a handle or a label.
	Socket, Target, Reason string
	Files                  []string
}

// report is how a call came out. Error is a key of refusals, or "failed".
type report struct{ State, Error string }

func (r report) err() error {
	if refusal := refusals[r.Error]; refusal != nil || r.Error == "" {
		return refusal
	}
	return errors.New(r.Error)
}

func (e errand) command() []string {
	return []string{must(os.Executable()), writerFlag, string(must(json.Marshal(e)))}
}

func init() {
	if len(os.Args) != 3 || os.Args[1] != writerFlag {
		return
	}
	var e errand
	err := json.Unmarshal([]byte(os.Args[2]), &e)
	if err == nil {
		err = e.run()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func die() {
	_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
	select {}
}

// fullLog fails each write to the command's output.
var fullLog = fault{At: "log", Kind: "diskFull"}

// arm sets a fault, and tells before of each file that is about to be locked or published.
func (e errand) arm(f fault, before func(name string)) {
	wire := tripwire{at: f.At}
	durable.Boundary = func(step, path string) error {
		if f == fullLog && step == "write" && strings.HasSuffix(path, receipt.StdoutLog) {
			return syscall.ENOSPC
		}
		if step != "lock" && step != "publish" {
			return nil
		}
		name := strings.TrimPrefix(path, e.Project.Evidence+"/")
		if before(name); !wire.trips(name) {
			return nil
		}
		if f.Kind == "killed" {
			die()
		}
		return syscall.ENOSPC
	}
}

func (e errand) run() error {
	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	// The driver holds the supervisor, so a cancel must stop waiting for it once it is past its lock.
	e.arm(e.Fault, func(name string) {
		if e.Call == "cancel" && name != "lock" {
			stop(nil)
		}
	})
	var r report
	var err error
	switch e.Call {
	case "supervise":
		return e.supervise(ctx, stop)
	case "waive":
		_, err = e.Project.Waive(ctx, e.Target, e.Reason, "someone")
	case "import":
		_, err = e.Project.Import(ctx, e.Files...)
	case "cancel":
		s := store.Open(e.Project.Evidence)
		if a, _ := s.Find(e.Target); a != nil && a.CancelRequested {
			r.State, err = stateOf(s.Cancel(ctx, e.Target)) // it writes nothing that could end the wait
		} else {
			var view gate.Attempt
			view, err = e.Project.Cancel(ctx, e.Target)
			r.State = view.State
		}
	}
	r.Error = answer(err, "").Outcome
	return json.MarshalWrite(os.Stdout, r)
}

// order is what the driver tells a supervisor: run, timeout, interrupt, append or die.
type order struct {
	Do    string
	Fault fault
}

// answers passes on what a supervisor says, and calls started once that includes a new attempt's handle.
type answers struct {
	said    []byte
	last    supervisorAnswer
	started func()
}

type supervisorAnswer struct {
	Handle, Error string
	Joined        bool
}

func (a *answers) Write(p []byte) (int, error) {
	n, err := os.Stdout.Write(p)
	a.said = append(a.said, p...)
	for decoder := gob.NewDecoder(bytes.NewReader(a.said)); ; {
		var next supervisorAnswer
		if decoder.Decode(&next) != nil {
			break
		}
		a.last = next
	}
	if a.last.Handle != "" && !a.last.Joined {
		a.started()
	}
	return n, err
}

// supervise waits for the driver twice: before it runs the check, and before it appends the end.
func (e errand) supervise(ctx context.Context, stop context.CancelCauseFunc) error {
	var driver *gob.Encoder
	out := &answers{started: func() {
		socket := must(net.Dial("unix", e.Socket))
		driver = gob.NewEncoder(socket)
		proceed := make(chan fault)
		go func() {
			for orders := gob.NewDecoder(socket); ; {
				var o order
				switch err := orders.Decode(&o); {
				case err != nil || o.Do == "die":
					die()
				case o.Do == "timeout":
					stop(context.DeadlineExceeded)
				case o.Do == "interrupt":
					stop(nil)
				default:
					proceed <- o.Fault
				}
			}
		}()
		e.arm(<-proceed, func(name string) {
			if name == "lock" && driver.Encode(report{State: "ended"}) == nil {
				<-proceed
			}
		})
	}}
	if err := gate.Supervise(ctx, os.Stdin, out); err != nil || driver == nil {
		return err
	}
	var r report
	if strings.Contains(out.last.Error, store.ErrDamaged.Error()) {
		r.Error = "damaged"
	} else if out.last.Error != "" {
		r.Error = "failed"
	}
	return driver.Encode(r)
}
