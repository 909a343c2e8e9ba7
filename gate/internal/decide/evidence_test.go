package decide_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/reason"
)

func TestNoReceiptIsPending(t *testing.T) {
	check, found := stored(t, "surety-committed")
	found.Receipt = decide.File{Fault: decide.Missing}
	assert.Equal(t, decide.Judgement{Status: decide.Pending, Reasons: []reason.Code{"receipt-missing"}}, decide.Verify(check, found))
}

func TestEvidenceIsThreePlainFiles(t *testing.T) {
	missing := decide.File{Fault: decide.Missing}
	for want, damage := range map[string]func(*decide.Evidence){
		"receipt-symlink":                       func(e *decide.Evidence) { e.Receipt = decide.File{Fault: decide.Symlink} },
		"receipt-aliased":                       func(e *decide.Evidence) { e.Receipt.Links = 2 },
		"receipt-unparseable":                   func(e *decide.Evidence) { e.Bytes = e.Bytes[:len(e.Bytes)/2] },
		"stdout-log-aliased":                    func(e *decide.Evidence) { e.Stdout.Links = 2 },
		"stdout-log-missing stderr-log-missing": func(e *decide.Evidence) { e.Stdout, e.Stderr = missing, missing },
		"logs-aliased":                          func(e *decide.Evidence) { e.Stderr.ID = e.Stdout.ID },
	} {
		check, found := stored(t, "surety-committed")
		damage(&found)
		assert.Equal(t, judgement(want), decide.Verify(check, found))
	}
}
