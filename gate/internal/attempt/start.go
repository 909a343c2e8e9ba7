package attempt

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/proc"
)

// Started is an attempt that is in the history.
type Started struct {
	Handle string
	Joined bool
	// Beside is the running attempt that was not joined, since its context is another or unknown.
	Beside string
	// ended yields the supervisor's error, or nil, when it has exited.
	ended chan error
	child *proc.Child
}

var errNoHandle = errors.New("the supervisor gave no handle")

// Start runs a supervisor, a command that calls [Supervise], and waits for its handle. Each attempt
// has a process of its own, because adopting a check's orphans is process-wide.
func Start(ctx context.Context, supervisor []string, job Job, detached bool) (*Started, error) {
	var request bytes.Buffer
	if err := gob.NewEncoder(&request).Encode(job); err != nil {
		return nil, err
	}
	child, err := proc.Spawn(supervisor, &request, detached)
	if err != nil {
		return nil, fmt.Errorf("cannot start a supervisor: %w", err)
	}
	defer context.AfterFunc(ctx, child.Terminate)() // probes come before the handle, and may be slow
	answers := gob.NewDecoder(child.Stdout)
	rest := func(last answer) error {
		for answers.Decode(&last) == nil { //nolint:revive // only the last answer matters
		}
		child.Stdout.Close()
		if err := child.Wait(); last.Error == "" {
			return err
		}
		return errors.New(last.Error)
	}
	var first answer
	err = answers.Decode(&first)
	if chain, named := history.ChainOf(first.Handle); err != nil || !named || chain != job.Check.Subject().Name() {
		child.Terminate() // without a handle, nobody could wait for it or cancel it
		if cause := rest(first); cause != nil {
			return nil, fmt.Errorf("%w: %w", errNoHandle, cause)
		}
		return nil, errNoHandle
	}
	started := &Started{Handle: first.Handle, Joined: first.Joined, Beside: first.Beside, ended: make(chan error, 1), child: child}
	go func() { started.ended <- rest(answer{}) }()
	return started, nil
}

// Wait returns the attempt once it has ended. Ending the context cancels an attempt that this call
// started, and only stops waiting for one that it joined. The error may come with a lost attempt.
func (s *Started) Wait(ctx context.Context, evidence string, stdout, stderr io.Writer) (*history.Attempt, error) {
	if s.Joined {
		return Wait(ctx, evidence, s.Handle, stdout, stderr)
	}
	defer context.AfterFunc(ctx, s.child.Terminate)()
	supervised, end := context.WithCancel(context.Background())
	var fault error
	go func() {
		fault = <-s.ended
		end()
	}()
	logs := follow(evidence, s.Handle, stdout, stderr)
	for pause(supervised, pollInterval) {
		logs.catchUp()
	}
	logs.catchUp()
	attempt, err := store.Open(evidence).Find(s.Handle)
	return attempt, errors.Join(err, fault)
}

const pollInterval = 25 * time.Millisecond

// Wait returns an attempt once it has ended, or as it stands when the context ends. Its output so
// far, and then as it comes, goes to the writers that are not nil.
func Wait(ctx context.Context, evidence, handle string, stdout, stderr io.Writer) (*history.Attempt, error) {
	s := store.Open(evidence)
	attempt, err := s.Find(handle)
	if err != nil || attempt.State != history.Running {
		return attempt, err
	}
	logs := follow(evidence, handle, stdout, stderr)
	for s.Supervised(handle) && pause(ctx, pollInterval) {
		logs.catchUp()
	}
	logs.catchUp()
	return s.Find(handle)
}

// tail copies what a log has gained.
type tail struct {
	path   string
	to     io.Writer
	copied int64
}

type tails []*tail

func follow(evidence, handle string, stdout, stderr io.Writer) tails {
	dir := filepath.Join(evidence, store.Folder(handle))
	return tails{{path: filepath.Join(dir, receipt.StdoutLog), to: stdout}, {path: filepath.Join(dir, receipt.StderrLog), to: stderr}}
}

// catchUp only shows output, so a log that is not there yet, or a reader that went away, is no error.
func (logs tails) catchUp() {
	for _, log := range logs {
		if log.to == nil {
			continue
		}
		if file, err := os.Open(log.path); err == nil {
			n, _ := io.Copy(log.to, io.NewSectionReader(file, log.copied, 1<<62))
			log.copied += n
			file.Close()
		}
	}
}
