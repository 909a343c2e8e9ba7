package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/cache"
	"github.com/surety/surety/internal/proc"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"surety": main, "hold": hold})
}

// TestScripts runs testdata/script. Scripts share the user's Go and Surety caches, find this module
// at $SURETY_MODULE, and keep their attempts in $WORK/history.
func TestScripts(t *testing.T) {
	names := []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GOFLAGS"}
	goEnv, err := proc.Output(t.Context(), proc.Spec{Args: append([]string{"go", "env"}, names...)})
	require.NoError(t, err)
	tools, err := cache.Dir()
	require.NoError(t, err)
	module, err := filepath.Abs("../..")
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "capture": capture, "await": await, "commit": commit, "pick": pick, "recipe": recipe, "step": step,
			"follow": follow,
		},
		Setup: func(env *testscript.Env) error {
			for i, value := range strings.Split(string(goEnv), "\n")[:len(names)] {
				env.Setenv(names[i], value)
			}
			env.Setenv("SURETY_CACHE", tools)
			env.Setenv("SURETY_MODULE", module)
			env.Setenv("SURETY_EVIDENCE", filepath.Join(env.WorkDir, "history"))
			env.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
			env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
			for _, role := range []string{"AUTHOR", "COMMITTER"} {
				env.Setenv("GIT_"+role+"_NAME", "test")
				env.Setenv("GIT_"+role+"_EMAIL", "test@example.com")
			}
			return nil
		},
	})
}

// exits CODE PROGRAM ARG... runs a program and requires its exit code, and of surety plain text.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARG...")
	}
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ended := errors.AsType[*exec.ExitError](err); ended {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit code %d, want %s", got, args[0])
	}
	if args[1] == "surety" && strings.ContainsAny(ts.ReadFile("stdout")+ts.ReadFile("stderr"), "\x1b\r") {
		ts.Fatalf("surety wrote colour or redrew a line in a pipe")
	}
}

// capture NAME PROGRAM ARG... runs a program and keeps its trimmed output in a variable.
func capture(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: capture NAME PROGRAM ARG...")
	}
	ts.Check(ts.Exec(args[1], args[2:]...))
	ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
}
