package produce

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/surety/surety/gate/internal/gobuild"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/record"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/proc"
)

// goEnvTimeout leaves Go the time to fetch the toolchain that a module asks for.
const goEnvTimeout = 5 * time.Minute

// askGoFlags puts no text from Go into the tally, since any of it may hold a variable's value.
func (r *Reader) askGoFlags(ctx context.Context, s Setting) {
	name := "go"
	if len(s.Argv) > 0 && filepath.Base(s.Argv[0]) == name {
		name = s.Argv[0]
	}
	flags := record.Variable(s.Env, "GOFLAGS")
	if program, missing := record.FindExecutable(name, s.Cwd, record.Variable(s.Env, "PATH")); missing == "" {
		out, err := proc.Output(ctx, proc.Spec{
			Args: []string{program, "env", "GOFLAGS"}, Dir: s.Cwd, Env: append([]string{}, s.Env...), Timeout: goEnvTimeout,
		})
		refused, _ := errors.AsType[*proc.Error](err)
		switch {
		case err == nil:
			flags += "\n" + string(out)
		case refused != nil && refused.Exit.Is(1) && r.spec.Producer != config.ProducerGoTest:
			// A go that does not work here, such as a shim with no version, runs no tests either.
			r.tally.warn("`go env GOFLAGS` failed, so only the variable was checked")
		default:
			r.tally.gaps.add(reason.GoFlagsUnknown, "`go env GOFLAGS` failed, so Go may have left tests out; run it in the check's cwd to see why")
		}
	}
	for _, flag := range undeclaredFilters(flags, s.DeclaredGoFlags) {
		r.tally.gaps.add(reason.UndeclaredGoFlag,
			"GOFLAGS holds -%s, which leaves tests out; unset the variable, run `go env -u GOFLAGS`, or set GOFLAGS in the check's env", flag)
	}
}

// undeclaredFilters names the flags that leave tests out, and that were not declared with the same value.
func undeclaredFilters(flags, declared string) []string {
	var names []string
	allowed := gobuild.SplitFlags(declared)
	for _, flag := range gobuild.SplitFlags(flags) {
		name, value, _ := strings.Cut(strings.TrimPrefix(strings.TrimLeft(flag, "-"), "test."), "=")
		on, err := strconv.ParseBool(value)
		filters := name == "run" || name == "skip" || name == "short" && (on || err != nil)
		if filters && !slices.Contains(allowed, flag) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// withImportPath spells ./FOLDER:TEST as Go's output does. Any other name stays as it is.
func withImportPath(root, name string) string {
	test, err := config.ParseTest(name)
	if err != nil {
		return name
	}
	if pkg := gotest.ImportPath(filepath.Join(root, test.Package)); pkg != "" {
		return pkg + ":" + test.Name
	}
	return name
}
