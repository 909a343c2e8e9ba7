package replay

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// maxLog bounds what is kept of one driver's log.
const maxLog = 64 << 10

// pathT is the testing.TB of one driver. Whatever fails through it is the
// driver's fault, so that an assertion in a driver never counts as a divergence.
type pathT struct {
	testing.TB
	engine *engine
	ctx    context.Context
	cancel context.CancelFunc
	step   atomic.Int64
	// failure is the first one. Those that follow are its consequences.
	failure atomic.Pointer[failure]

	mu       sync.Mutex
	ended    bool
	cleanups []func()
	log      bytes.Buffer
}

func newPathT(e *engine) *pathT {
	t := &pathT{TB: e.parent, engine: e}
	t.ctx, t.cancel = context.WithCancel(e.parent.Context())
	return t
}

func (t *pathT) fail(f *failure) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.ended {
		t.engine.late.CompareAndSwap(nil, setupFailure(errors.New("a driver failed after its trace had ended: "+f.message)))
		return
	}
	f.step = int(t.step.Load())
	t.failure.CompareAndSwap(nil, f)
}

// end returns the path's failure, if any.
func (t *pathT) end() *failure {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.ended = true
	return t.failure.Load()
}

func (t *pathT) popCleanup() func() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.cleanups) == 0 {
		return nil
	}
	last := t.cleanups[len(t.cleanups)-1]
	t.cleanups = t.cleanups[:len(t.cleanups)-1]
	return last
}

func (t *pathT) logged() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.log.String()
}

// Write adds to the log, of which the end is kept.
func (t *pathT) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.log.Write(p)
	t.log.Next(max(0, t.log.Len()-maxLog))
	return len(p), nil
}

func (t *pathT) Cleanup(f func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cleanups = append(t.cleanups, func() { f() }) // a nil f must not read as the end of the list
}

func (t *pathT) Context() context.Context        { return t.ctx }
func (t *pathT) Helper()                         {}
func (t *pathT) Output() io.Writer               { return t }
func (t *pathT) Log(args ...any)                 { fmt.Fprintln(t, args...) }
func (t *pathT) Logf(format string, args ...any) { t.Log(fmt.Sprintf(format, args...)) }

func (t *pathT) Error(args ...any) {
	t.fail(setupFailure(errors.New(strings.TrimSpace(fmt.Sprintln(args...)))))
}
func (t *pathT) Errorf(format string, args ...any) { t.Error(fmt.Sprintf(format, args...)) }
func (t *pathT) Fail()                             { t.Error("the driver called Fail") }
func (t *pathT) Failed() bool                      { return t.failure.Load() != nil }

func (t *pathT) Fatal(args ...any) {
	t.Error(args...)
	runtime.Goexit()
}
func (t *pathT) Fatalf(format string, args ...any) { t.Fatal(fmt.Sprintf(format, args...)) }
func (t *pathT) FailNow()                          { t.Fatal("the driver called FailNow") }

func (t *pathT) Skip(args ...any)                 { t.Fatal("a replay cannot be skipped:", fmt.Sprintln(args...)) }
func (t *pathT) Skipf(format string, args ...any) { t.Skip(fmt.Sprintf(format, args...)) }
func (t *pathT) SkipNow()                         { t.Skip("the driver called SkipNow") }
func (t *pathT) Skipped() bool                    { return false }

func (t *pathT) must(err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func (t *pathT) TempDir() string {
	dir, err := os.MkdirTemp("", "replay")
	t.must(err)
	t.Cleanup(func() { t.must(os.RemoveAll(dir)) })
	return dir
}

func (t *pathT) needSequential(method string) {
	if !t.engine.sequential {
		t.Fatalf("%s would reach the drivers of other traces: pass replay.Sequential()", method)
	}
}

func (t *pathT) Setenv(key, value string) {
	t.needSequential("Setenv")
	if old, ok := os.LookupEnv(key); ok {
		t.Cleanup(func() { t.must(os.Setenv(key, old)) })
	} else {
		t.Cleanup(func() { t.must(os.Unsetenv(key)) })
	}
	t.must(os.Setenv(key, value))
}

func (t *pathT) Chdir(dir string) {
	t.needSequential("Chdir")
	old, err := os.Getwd()
	t.must(err)
	t.must(os.Chdir(dir))
	t.Cleanup(func() { t.must(os.Chdir(old)) })
	now, err := os.Getwd()
	t.must(err)
	t.Setenv("PWD", now)
}
