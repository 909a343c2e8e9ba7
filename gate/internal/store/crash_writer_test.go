package store_test

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/attempt"
	"github.com/surety/surety/gate/internal/durable"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/reuse"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/internal/proc"
)

// The ways in which a write goes wrong.
const (
	killed   = "killed"
	fullOnce = "disk full once"
	fullOn   = "disk full from then on"
)

// fault is what befalls a writer. Its zero value is nothing.
type fault struct {
	Kind string
	At   int // the boundary, from 0
	Code int // what the check's command exits with
	// Trace is a file that gets a line for each boundary that the writer meets.
	Trace string
}

// writerMain does one of the jobs that write evidence, under a fault.
func writerMain(args []string) error {
	var f fault
	if err := errors.Join(json.Unmarshal([]byte(args[1]), &f), os.Setenv("CODE", strconv.Itoa(f.Code))); err != nil {
		return err
	}
	trace, err := os.OpenFile(f.Trace, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	durable.Boundary = f.boundary(trace)
	if args[0] == "supervise" {
		return attempt.Supervise(context.Background(), os.Stdin, os.Stdout)
	}
	return appendEvent(context.Background(), args[0], os.Stdin)
}

// boundary numbers the writes alike on every run. How often a log is written, or a reader syncs a
// chain's folder, is a matter of timing, so within one turn those keep the number that they got first.
func (f fault) boundary(trace io.Writer) func(step, path string) error {
	var one sync.Mutex
	next, numbers := 0, map[string]int{}
	return func(step, path string) error {
		one.Lock()
		defer one.Unlock()
		if step == "lock" {
			clear(numbers)
		}
		name := step + " " + path
		at, repeated := numbers[name]
		if !repeated || (filepath.Ext(path) != ".log" && filepath.Base(filepath.Dir(path)) != "chains") {
			at, numbers[name] = next, next
			next++
			fmt.Fprintln(trace, name)
		}
		if f.Kind == killed && at == f.At {
			die()
		}
		if (f.Kind == fullOnce && at == f.At) || (f.Kind == fullOn && at >= f.At) {
			return syscall.ENOSPC
		}
		return nil
	}
}

func appendEvent(ctx context.Context, event string, stdin io.Reader) error {
	var job attempt.Job
	if err := gob.NewDecoder(stdin).Decode(&job); err != nil {
		return err
	}
	s, check := store.Open(job.Evidence), job.Check
	chain, err := s.Read(check.Subject())
	if err != nil {
		return err
	}
	var refusal *reuse.Refusal
	switch event {
	case "waive":
		_, err = s.Waive(ctx, check.Subject(), history.Waive{Declaration: check.Declaration(), Reason: "known", Author: "Ada"})
	case "cancel":
		_, err = s.Cancel(ctx, chain.Latest().Attempt)
	case "reuse":
		if _, refusal, err = attempt.Reuse(ctx, s, check, false, func() reuse.Context { return check.ObserveAround(ctx) }); refusal != nil {
			return errors.New(attempt.Explain(refusal))
		}
	}
	return err
}

func (p project) writer(job string, f fault) []string {
	f.Trace = p.evidence + ".trace"
	encoded, err := json.Marshal(f)
	require.NoError(p, err)
	return self(p.T, "writer", job, string(encoded))
}

// boundaries lists those that the last writer met, each as its step and a path below the evidence.
func (p project) boundaries() []string {
	trace := strings.ReplaceAll(string(read(p.T, p.evidence+".trace")), p.evidence+"/", "")
	return strings.Split(strings.TrimSpace(trace), "\n")
}

// supervise runs the check as `surety run` does. A handle acknowledges the start, and no error the finish.
func (p project) supervise(f fault) (handle string, err error) {
	started, err := attempt.Start(p.Context(), p.writer("supervise", f), p.job(), false)
	if err != nil {
		return "", err
	}
	_, err = started.Wait(p.Context(), p.evidence, nil, nil)
	return started.Handle, err
}

// append has another process waive, cancel or reuse. No error acknowledges it.
func (p project) append(event string, f fault) error {
	var job bytes.Buffer
	require.NoError(p, gob.NewEncoder(&job).Encode(p.job()))
	_, err := proc.Output(p.Context(), proc.Spec{Args: p.writer(event, f), Stdin: &job})
	return err
}
