package quint_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/quint"
)

func TestAscendingFoldsPassOnlyWhereQuintAgrees(t *testing.T) {
	t.Parallel()
	m := declare("reading.qnt", "")
	m.Step, m.Invariants = "stepLists", []string{"small"}
	strict := open(t, m)
	r := strict.Simulate(t.Context())[0]
	assert.Equal(t, result.Inconclusive, r.Outcome)
	assert.Contains(t, r.Reason, "ascendingFolds")
	assert.NotContains(t, r.Bounds, "ascendingFolds")

	m.AscendingFolds = true
	ascending := open(t, m)
	r = ascending.Simulate(t.Context())[0]
	assert.Equal(t, result.Pass, r.Outcome, r.Reason)
	assert.Equal(t, 1, r.Bounds["ascendingFolds"])
	script, err := ascending.Script(t.Context())
	require.NoError(t, err)
	assert.NotEqual(t, strict.Digest(), script.Model)

	m.Step = "stepListsOtherwise"
	r = open(t, m).Simulate(t.Context())[0]
	assert.Equal(t, result.Fail, r.Outcome)
	assert.Contains(t, r.Reason, "disagree")
}

func TestASequenceIsExploredButNotChecked(t *testing.T) {
	t.Parallel()
	e, err := quint.Explore(t.Context(), "testdata/reading.qnt", quint.ExploreOptions{Step: "stepTwice", Invariants: []string{"even"}})
	require.NoError(t, err)
	assert.Equal(t, result.Pass, e.Outcome, e.Reason)
	assert.Equal(t, 2, e.States)

	m := declare("reading.qnt", "")
	r := open(t, m).Defect(t.Context(), config.Defect{Step: "stepTwice", Breaks: "small"})
	assert.Equal(t, result.Inconclusive, r.Outcome)
	assert.Contains(t, r.Reason, "stepTwice uses then")

	for _, names := range [][2]string{{"init", "stepTwice"}, {"initTwice", "step"}} {
		m.Init, m.Step = names[0], names[1]
		_, err = quint.Open(t.Context(), "testdata", m, m.CI, "1")
		require.ErrorContains(t, err, "Twice uses then")
		assert.NotErrorIs(t, err, quint.ErrInvalidModel)
	}
}
