package proving

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/surety/surety/gate"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gotest"
)

// advise words the faults of a first run, for which the gate's remedies are keys of a config that
// the project may not have. It is empty for any other.
func advise(root string, check config.Check, a gate.Attempt) string {
	refused := func(reason string) bool { return a.State == "refused" && slices.Contains(a.Reasons, reason) }
	switch {
	case refused("not-a-git-checkout"):
		return "a receipt names a commit, and the project is not in a git checkout; run git init, and commit"
	case refused("head-mismatch") && a.Input.ID == "":
		return "a receipt names a commit, and the checkout has none; make one"
	case refused("executable-not-found") && check.Label == labelOf(commandLabel):
		return fmt.Sprintf("%s is not found; the command runs in the project's root, %s", check.Run[0], root)
	case check.Label == labelOf(defaultLabel) && slices.Equal(check.Run, goTest) && !isGo(root):
		return "the default is go test, and the project is in no Go module; end the command with `-- ARGV` to say how its tests run, or declare a check in " + config.FileName
	}
	return ""
}

func isGo(root string) bool {
	_, err := os.Stat(filepath.Join(root, "go.work"))
	return err == nil || gotest.ImportPath(root) != ""
}
