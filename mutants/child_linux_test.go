package mutants_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/mutants"
)

func TestAChildThatDiesAtTheCapKillsNoGeneratedMutant(t *testing.T) {
	t.Parallel()
	found := mutate(t, unpack(t, "child"), only("."))
	require.Equal(t, []string{"Part arithmetic timed-out"}, fates(found))
	assert.Contains(t, found.Mutants[0].Reason, "memory cap")
}

func TestAChildThatDiesAtTheCapKillsNoSeededMutant(t *testing.T) {
	t.Parallel()
	c := unpack(t, "child")
	runner, err := gotest.NewRunner(t.Context(), c.Root)
	require.NoError(t, err)
	defer runner.Close()
	build := gotest.Build{Package: "."}
	binary, err := runner.Build(t.Context(), build)
	require.NoError(t, err)
	clean := &mutants.Baseline{Build: build, Binary: binary, Run: binary.Run(t.Context(), "TestChild", gotest.Options{Timeout: time.Minute})}
	m := config.Mutant{ID: "m", File: "child.go", Search: "total/parts", Replace: "total*parts", KilledBy: config.Test{Package: ".", Name: "TestChild"}}
	r := mutants.Try(t.Context(), runner, c, m, clean)
	assert.Equal(t, result.Inconclusive, r.Outcome)
	assert.Contains(t, r.Reason, "did not repeat")
}
