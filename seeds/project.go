package seeds

import (
	"cmp"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/replayreport"
)

// packageDir is where go test started this binary, whatever a test has done since.
var packageDir, _ = os.Getwd()

// project is where the tests of this binary stand.
type project struct {
	root string
	// folder is the package's, as in "./store".
	folder string
	corpus config.Corpus
}

var thisProject = sync.OnceValues(func() (project, error) { return locate(fspath.Real("", packageDir)) })

// locate takes the folder of surety.yaml for the root, or else that of go.mod.
func locate(dir string) (project, error) {
	var p project
	root, err := config.Find(dir)
	if errors.Is(err, config.ErrNotFound) {
		root, err = cmp.Or(gotest.ModuleRoot(dir), dir), nil
	} else if err == nil {
		var c *config.Config
		if c, err = config.Load(root); err == nil {
			p.corpus = c.Corpus
		}
	}
	if err != nil {
		return p, err
	}
	p.root = root
	if p.folder, err = filepath.Rel(root, dir); p.folder != "." {
		p.folder = "./" + p.folder
	}
	return p, err
}

func projectOf(t testing.TB) project {
	t.Helper()
	p, err := thisProject()
	if err != nil {
		t.Fatalf("seeds: %v", err)
	}
	return p
}

func identify(t testing.TB) config.Test {
	t.Helper()
	return config.Test{Package: projectOf(t).folder, Name: t.Name()}
}

func runSeed() string { return cmp.Or(os.Getenv(replayreport.EnvSeed), config.DefaultSeed) }

// derive gives a seed from 1 to 2^31-2, which are all that math/rand tells apart.
func derive(fields ...string) int {
	n, _ := strconv.ParseUint(digest.Of(fields...)[:16], 16, 64) // a digest is hex
	return 1 + int(n%(math.MaxInt32-1))
}
