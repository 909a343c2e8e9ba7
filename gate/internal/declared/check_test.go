package declared

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/internal/config"
)

// Histories hold this digest, so it must not change with a key that the check does not use.
func TestDeclarationOutlastsNewKeys(t *testing.T) {
	const recorded = "cf88b11a0539e3ab0489d9577c370201eecb806e699397d95380a31bdf483792"
	unit := config.Check{Label: "unit", Run: []config.Word{"go", "test"}, Producer: config.ProducerGoTest}
	assert.Equal(t, recorded, fromConfig("/", unit).Declaration())
	unit.BuildInputs = []string{"gen/**"}
	assert.NotEqual(t, recorded, fromConfig("/", unit).Declaration())
}
