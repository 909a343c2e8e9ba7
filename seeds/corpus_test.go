package seeds

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/fspath"
	"github.com/surety/surety/internal/propreport"
)

func TestTheProjectsCorpusNamesTestsThatExist(t *testing.T) { CheckCorpus(t) }

// inModule has the library take the folder store of these files for the package under test.
func inModule(t *testing.T, files map[string]string) {
	plainRun(t)
	root := fspath.Real("", t.TempDir())
	require.NoError(t, os.Mkdir(filepath.Join(root, "store"), 0o755))
	for name, text := range files {
		require.NoError(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o644))
	}
	original := thisProject
	t.Cleanup(func() { thisProject = original })
	thisProject = func() (project, error) { return locate(filepath.Join(root, "store")) }
}

func withEntry(t *testing.T, property, example string) {
	inModule(t, map[string]string{
		"surety.yaml":     "corpus: corpus.json",
		"store/a_test.go": "package store\nfunc TestIt() {}\nfunc TestOther() {}\nfunc TestExample() {}\n// func TestGone() {}",
		"corpus.json": `{"schema": "surety.corpus", "version": 1, "entries": [
			{"id": "old", "property": "` + property + `", "seed": 42, "size": 700, "example": "` + example + `", "cause": "An old fault."}]}`,
	})
}

func TestAnEntryRunsFirstWithItsOwnSeedAndSize(t *testing.T) {
	withEntry(t, "./store:TestIt", "./store:TestExample")
	for _, runs := range []string{"1", "3"} {
		t.Setenv(propreport.EnvRuns, runs)
		var seen []string
		p := probed(t, checking(recording(&seen), Cases(2)))
		// Stored entries keep their meaning only while a seed gives the same numbers.
		assert.Equal(t, "700/72305", seen[0])
		assert.Equal(t, len(seen)-1, p.report().Cases)
		assert.Equal(t, []string{"old"}, p.attrs[propreport.KeyReplayed])
	}
	assert.Empty(t, probeNamed(t, "TestOther", checking(always)).attrs[propreport.KeyReplayed])
}

func TestAnEntryThatFailsOrIsDiscardedIsNotReplayed(t *testing.T) {
	withEntry(t, "./store:TestIt", "./store:TestExample")
	small := func(size int) bool { return size < 700 }
	sizes := gopter.Gen(func(p *gopter.GenParameters) *gopter.GenResult { return gen.Const(p.MaxSize)(p) })
	for says, run := range map[string]func(testing.TB){
		"the corpus entry old at corpus.json:2": checking(prop.ForAll(small, sizes)),
		"is now discarded":                      checking(prop.ForAll(small, sizes.SuchThat(small))),
	} {
		p := probed(t, run)
		p.requireFailure(says)
		assert.Empty(t, p.attrs[propreport.KeyReplayed])
	}
}

func TestPlainGoTestFindsAnEntryWhoseTestIsGone(t *testing.T) {
	withEntry(t, "./store:TestIt/sub", "./store:TestExample/sub")
	assert.False(t, probed(t, CheckCorpus).failed)
	withEntry(t, "./store:TestGone", "./store:TestExample")
	probed(t, CheckCorpus).requireFailure(`corpus.json:2: corpus entry "old": its property: ./store:TestGone does not exist`)
	withEntry(t, "./store:TestIt", "./gone:TestExample")
	probed(t, CheckCorpus).requireFailure("its example: ./gone:TestExample does not exist")
	probed(t, checking(always)).requireFailure("its example: ./gone:TestExample does not exist")
}

func TestItWorksWithoutAConfigButNotWithABrokenOne(t *testing.T) {
	inModule(t, map[string]string{"go.mod": "module m"})
	probed(t, checking(always)).report()
	probed(t, checking(prop.ForAll(func(int) bool { return false }, gen.Int()))).requireFailure(`"./store:TestIt"`, "put `corpus: FILE` in surety.yaml")
	probed(t, CheckCorpus).requireFailure("there is no corpus")
	inModule(t, map[string]string{"surety.yaml": "corpus: lost.json"})
	probed(t, checking(always)).requireFailure("surety.yaml:1: cannot read lost.json")
}
