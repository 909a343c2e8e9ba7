package replay

import (
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/surety/surety/internal/replayreport"
	"github.com/surety/surety/internal/value"
)

// panicFailure says whose panic this is. Call it from the deferred function
// that recovered, while the frames that panicked are still on the stack.
func panicFailure(recovered any) *failure {
	pcs := make([]uintptr, 256)
	var stack []runtime.Frame
	for frames, more := runtime.CallersFrames(pcs[:runtime.Callers(0, pcs)]), true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		stack = append(stack, frame)
	}
	stack = stack[slices.IndexFunc(stack, func(f runtime.Frame) bool { return f.Function == "runtime.gopanic" })+1:]

	f := &failure{kind: replayreport.Setup, message: fmt.Sprintf("the driver panicked: %v", recovered)}
	if info, ok := debug.ReadBuildInfo(); ok && raisedInProduction(stack, info.Main.Path) {
		f.kind, f.message = replayreport.Panic, fmt.Sprintf("production code panicked: %v", recovered)
	}
	for _, frame := range stack {
		f.stack += fmt.Sprintf("%s\n\t%s:%d\n", frame.Function, frame.File, frame.Line)
	}
	return f
}

// ownPackages run on a driver's behalf. They are inside the module under test when Surety tests itself.
var ownPackages = []string{reflect.TypeFor[Step]().PkgPath(), reflect.TypeFor[value.Value]().PkgPath()}

// raisedInProduction judges by the innermost frame in the module under test.
// A panic in the standard library or a dependency belongs to whoever called it.
func raisedInProduction(stack []runtime.Frame, module string) bool {
	for _, frame := range stack {
		// The linker escapes dots in the last element of a package's path.
		function := strings.ReplaceAll(frame.Function, "%2e", ".")
		inPackage := func(path string) bool { return strings.HasPrefix(function, path+".") }
		switch {
		case strings.HasSuffix(frame.File, "_test.go"), slices.ContainsFunc(ownPackages, inPackage):
			return false
		case inPackage(module) || strings.HasPrefix(function, module+"/"):
			return !strings.Contains(function[len(module):], "/testdata/")
		}
	}
	return false
}
