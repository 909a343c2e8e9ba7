package reuse_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/gittest"
	"github.com/surety/surety/internal/proc"
)

// TestMain lets this binary, which a mutant's overlay reaches, be a supervisor or a caller. A caller
// is a process of its own because its environment and its program are part of the context.
func TestMain(m *testing.M) {
	if len(os.Args) < 2 || (os.Args[1] != "supervise" && os.Args[1] != "call") {
		gittest.Isolate()
		os.Exit(m.Run())
	}
	ctx, stop := proc.Interruptible(context.Background())
	var err error
	if os.Args[1] == "supervise" {
		err = gate.Supervise(ctx, os.Stdin, os.Stdout)
	} else {
		err = serveCall(ctx, os.Args[2])
	}
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

type request struct {
	Project                    gate.Project
	Reuse, Independent, Detach bool
}

func serveCall(ctx context.Context, encoded string) error {
	var r request
	if err := json.Unmarshal([]byte(encoded), &r); err != nil {
		return err
	}
	run, err := r.Project.Run(ctx, gate.RunOptions{
		Reuse: r.Reuse, Independent: r.Independent, Detach: r.Detach, Supervisor: []string{os.Args[0], "supervise"},
	})
	if err != nil {
		return err
	}
	return json.MarshalWrite(os.Stdout, run.Attempts[0])
}

type result struct {
	gate.Started
	err error
}

func startCaller(t testing.TB, build string, r request, env ...string) <-chan result {
	encoded, err := json.Marshal(r)
	require.NoError(t, err)
	ended := make(chan result, 1)
	go func() {
		var started gate.Started
		out, err := proc.Output(t.Context(), proc.Spec{Args: []string{build, "call", string(encoded)}, Env: append(os.Environ(), env...)})
		if err == nil {
			err = json.Unmarshal(out, &started)
		}
		ended <- result{started, err}
	}()
	return ended
}

// awaitEnd works in a cleanup too, when the test's context has ended.
func awaitEnd(project gate.Project, handle string) error {
	_, err := project.Wait(context.Background(), handle, nil, nil)
	return err
}

// twoBuilds is this program and a copy. Neither has a version, so they count as two builds of Surety.
func twoBuilds(t testing.TB) [2]string {
	self, err := os.Executable()
	require.NoError(t, err)
	program, err := os.ReadFile(self)
	copied := filepath.Join(t.TempDir(), "copy")
	require.NoError(t, errors.Join(err, os.WriteFile(copied, program, 0o700)))
	return [2]string{self, copied}
}
