package produce

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/proc"
)

const shopTests = `package cart

import ("os"; "testing")

func TestMain(m *testing.M) {
	if code := m.Run(); code != 0 || os.Getenv("BAD") == "main" { os.Exit(1) }
}
func TestAdd(t *testing.T)    { t.Run("one", func(*testing.T) {}) }
func TestRemote(t *testing.T) { t.Skip("no network") }
func TestTotal(t *testing.T) {
	switch os.Getenv("BAD") {
	case "test": t.Error("wrong")
	case "exit": os.Exit(3)
	}
}
func BenchmarkAdd(*testing.B) {}
`

// shop is a module, with a Go configuration file of its own.
func shop(t *testing.T) Setting {
	root := t.TempDir()
	write(t, root, "go.mod", "module example.com/shop // a comment\n\ngo 1.26\n")
	write(t, root, "cart/cart_test.go", shopTests)
	write(t, root, "plain/plain.go", "package plain\n")
	write(t, root, "broken/broken_test.go", "package broken\n\nvar _ = missing\n")
	return Setting{Root: root, Cwd: root, Env: append(os.Environ(), "GOFLAGS=", "GOWORK=off", "GOENV="+filepath.Join(root, "goenv"))}
}

func goTest(t *testing.T, s Setting, args string, env ...string) (stdout string, exitCode int) {
	t.Helper()
	var out bytes.Buffer
	exit, err := proc.Run(t.Context(), proc.Spec{Args: strings.Fields("go test -vet=off " + args), Dir: s.Cwd, Env: append(env, s.Env...), Stdout: &out})
	require.NoError(t, err)
	return out.String(), exit.Code
}

func goSpec(required ...string) Spec {
	return Spec{Producer: config.ProducerGoTest, FindingCodes: []int{1}, RequiredTests: required}
}

func TestRealGoTestRuns(t *testing.T) {
	s := shop(t)
	for _, c := range []struct{ args, env, want string }{
		{"-json ./cart ./plain", "", "pass"},
		{"-json ./cart ./plain", "", "error tests-cached"},
		{"-json -count=1 ./cart", "test", "fail tests-failed"},
		{"-json -count=1 ./cart", "main", "fail tests-failed"},
		{"-json -count=1 ./cart", "exit", "fail tests-failed"},
		{"-json -count=1 ./broken", "", "fail build-failed"},
		{"-json -count=1 -run=NoSuch ./cart", "", "error no-tests"},
		{"-json -count=1 -run=Remote ./cart", "", "error all-tests-skipped"},
		{"-json -bench=. -benchtime=1x ./cart", "", "pass"},
		{"-json -bench=. -benchtime=1x -run=NoSuch ./cart", "", "error no-tests"},
		{"-json ./plain", "", "error no-tests"},
		{"./plain", "", "error output-malformed"},
	} {
		// Exit 0 stands for a wrapper that loses the code: the stream alone must tell.
		stdout, code := goTest(t, s, c.args, "BAD="+c.env)
		assert.Equal(t, c.want, brief(t, attempt(t, goSpec(), code, stdout)), "%v", c)
		assert.Equal(t, c.want, brief(t, attempt(t, goSpec(), 0, stdout)), "%v", c)
	}
}

func TestGoStreamMustBeWhole(t *testing.T) {
	s := shop(t)
	stdout, _ := goTest(t, s, "-json -count=1 ./cart")
	result := attempt(t, goSpec(), 0, stdout)
	require.Equal(t, "pass", brief(t, result))
	assert.Equal(t, &outcome.Counts{Passed: 3, Skipped: 1}, result.Tests)
	assert.Equal(t, []outcome.Skip{{Name: "example.com/shop/cart:TestRemote", Reason: "cart_test.go:9: no network"}}, result.Skipped)

	for cut := 1; cut < len(stdout); cut++ {
		if stdout[cut] == '\n' || stdout[cut-1] == '\n' {
			assert.Equal(t, "error output-cut-short", brief(t, attempt(t, goSpec(), 0, stdout[:cut])), cut)
		}
	}
	assert.Equal(t, "error output-missing", brief(t, attempt(t, goSpec(), 0, "")))
	assert.Equal(t, "error output-unreadable", brief(t, Before(t.Context(), goSpec(), s).Read(0, filepath.Join(s.Root, "gone.log"))))

	log := write(t, s.Root, "stdout.log", stdout)
	s.Env = nil
	for name, want := range map[string]string{
		"TestAdd": "pass", "TestAdd/one": "pass", "./cart:TestAdd": "pass",
		"example.com/shop/cart.TestAdd": "pass", "example.com/shop/cart:TestAdd/one": "pass",
		"TestRemote": "error required-test-skipped", "TestAd": "error required-test-missing",
		".:TestAdd": "error required-test-missing", "./plain:TestAdd": "error required-test-missing",
	} {
		assert.Equal(t, want, brief(t, Before(t.Context(), goSpec(name), s).Read(0, log)), name)
	}
}

func TestFiltersInEverySpelling(t *testing.T) {
	for _, c := range []struct{ flags, declared, want string }{
		{"-mod=mod -count=1 -shuffle=on -short=false", "", ""},
		{"'-ldflags=-X a=b -run=c'", "", ""},
		{"-run=A", "", "run"},
		{"-v\t--skip=A --skip=B", "", "skip"},
		{"-test.short --test.run=A", "", "short run"},
		{`-short=1 "-run=A B" '-skip=C'`, "", "short run skip"},
		{"-short -run=A", "-run=A", "short"},
		{"-run=A", "-run=B", "run"},
	} {
		assert.Equal(t, c.want, strings.Join(undeclaredFilters(c.flags, c.declared), " "), c.flags)
	}
}

func TestGoFlagsMustBeDeclared(t *testing.T) {
	const (
		filtered = "error undeclared-go-flag"
		stream   = `{"Action":"run","Package":"p","Test":"TestA"}
{"Action":"pass","Package":"p","Test":"TestA"}
{"Action":"pass","Package":"p"}
`
	)
	brokenGo := t.TempDir()
	require.NoError(t, os.Chmod(write(t, brokenGo, "go", "#!/bin/sh\necho canary >&2\nexit 1\n"), 0o700))
	for name, c := range map[string]struct{ env, written, declared, want string }{
		"harmless":                {"GOFLAGS=-tags=canary", "", "", "pass"},
		"inherited":               {"GOFLAGS=-skip=canary", "", "", filtered},
		"declared":                {"GOFLAGS=-skip=canary", "", "-skip=canary", "pass"},
		"go env -w":               {"GOFLAGS=", "GOFLAGS=-skip=canary\n", "", filtered},
		"go env -w, overridden":   {"GOFLAGS=-count=1", "GOFLAGS=-skip=canary\n", "", "pass"},
		"inherited, go elsewhere": {"GOFLAGS=-skip=canary PATH=", "", "", filtered},
		"go does not answer":      {"PATH=" + brokenGo, "", "", "error go-flags-unknown"},
	} {
		s := shop(t)
		s.Env, s.DeclaredGoFlags = append(s.Env, strings.Fields(c.env)...), c.declared
		write(t, s.Root, "goenv", c.written)
		result := Before(t.Context(), goSpec(), s).Read(0, write(t, s.Root, "stdout.log", stream))
		if assert.Equal(t, c.want, brief(t, result), name) && c.want == filtered {
			assert.Contains(t, result.Diagnostics[0], "-skip")
		}
		assert.NotContains(t, fmt.Sprint(result), "canary", name)
	}

	// A JUnit report may be gotestsum's, or have nothing to do with Go.
	for env, want := range map[string]string{"GOFLAGS=-short": filtered, "PATH=" + brokenGo: "pass"} {
		root := t.TempDir()
		reader := Before(t.Context(), junitSpec(), Setting{Root: root, Cwd: root, Env: []string{env}})
		write(t, root, "out/r.xml", goodSuite)
		assert.Equal(t, want, brief(t, reader.Read(0, "")), env)
	}
}
