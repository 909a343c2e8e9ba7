package harness

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/internal/config"
)

func TestAPackageThatImportsTestingIsNoProductionCode(t *testing.T) {
	assert.True(t, inTestHelper("..", config.Mutant{File: "internal/gittest/gittest.go"}))
	assert.False(t, inTestHelper("..", config.Mutant{File: "internal/tree/tree.go"}))
}
