package bundle_test

import (
	"context"
	"crypto/rand"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/gate/internal/bundle"
	"github.com/surety/surety/gate/internal/store"
)

func TestAnInterruptionStopsWritingInTheMiddleOfALog(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	log := &io.LimitedReader{R: rand.Reader, N: 8 << 20}
	cargo := store.Cargo{Files: []string{"log"}, Open: func(string) (io.ReadCloser, error) {
		interrupt()
		return io.NopCloser(log), nil
	}}
	assert.ErrorIs(t, bundle.Write(ctx, io.Discard, cargo), context.Canceled)
	assert.Positive(t, log.N, "all of the log was read")
}
