package replay_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/cache"
	"github.com/surety/surety/internal/proc"
)

// TestScripts uses the library as an outsider does: from go test in another module, with the real Quint.
func TestScripts(t *testing.T) {
	names := []string{"GOCACHE", "GOMODCACHE", "GOPROXY"}
	goEnv, err := proc.Output(t.Context(), proc.Spec{Args: append([]string{"go", "env"}, names...)})
	require.NoError(t, err)
	tools, err := cache.Dir()
	require.NoError(t, err)
	module, err := filepath.Abs("..")
	require.NoError(t, err)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// printed FILE keeps the command that the last failure printed, as a shell script.
			"printed": func(ts *testscript.TestScript, _ bool, args []string) {
				found := regexp.MustCompile(`to replay only this trace:\n(.*\n)`).FindStringSubmatch(ts.ReadFile("stdout"))
				if found == nil {
					ts.Fatalf("no command was printed")
				}
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(found[1]), 0o600))
			},
		},
		Setup: func(env *testscript.Env) error {
			for i, value := range strings.Split(string(goEnv), "\n")[:len(names)] {
				env.Setenv(names[i], value)
			}
			env.Setenv(cache.EnvDir, tools)
			env.Setenv("SURETY_MODULE", module)
			return nil
		},
	})
}

func TestTheManualShowsTheWholeExampleDriver(t *testing.T) {
	driver, err := os.ReadFile("internal/stock/stock_test.go")
	require.NoError(t, err)
	manual, err := os.ReadFile("../docs/models.md")
	require.NoError(t, err)
	assert.Contains(t, string(manual), string(driver))
	assert.Less(t, strings.Count(string(driver), "\n"), 30)
}
