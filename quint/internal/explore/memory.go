package explore

import (
	"context"
	"fmt"
	"runtime"
	"runtime/metrics"
	"time"
)

const memoryInterval = 50 * time.Millisecond

// watchMemory returns a context that ends with ErrTooLarge once the heap holds more than limit MiB.
// The heap is that of the process, since searches that run side by side share one machine's memory.
func watchMemory(ctx context.Context, limit int) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	if limit > 0 {
		go func() {
			ticker := time.NewTicker(memoryInterval)
			defer ticker.Stop()
			for !exceeds(limit) {
				select {
				case <-ctx.Done():
					return
				case <-ticker.C:
				}
			}
			cancel(fmt.Errorf("%w: it needs more than %d MiB, the memory limit", ErrTooLarge, limit))
		}()
	}
	return ctx, func() { cancel(nil) }
}

func exceeds(limit int) bool {
	if heapMiB() < limit {
		return false
	}
	runtime.GC() // garbage does not count
	return heapMiB() >= limit
}

func heapMiB() int {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64() >> 20)
}
