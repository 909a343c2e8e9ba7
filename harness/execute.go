package harness

import (
	"context"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/surety/surety/harness/internal/shard"
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/gotest"
	"github.com/surety/surety/internal/result"
	"github.com/surety/surety/internal/tree"
)

// executor runs one plan. Each piece of work is a goroutine that first waits for
// what it shares with others, and only then takes a core. Nothing waits while it
// holds a core, so the work cannot deadlock.
type executor struct {
	ctx     context.Context
	config  *config.Config
	run     result.Run
	files   *tree.Snapshot
	planned map[string]bool
	add     func(result.Result)
	share   shard.Share

	deep, shallow depth

	cores *semaphore.Weighted
	work  sync.WaitGroup

	traces       string
	runner       *gotest.Runner // set by the first call of goRunner
	scriptFolder string         // likewise
	goRunner     func() (*gotest.Runner, error)
	models       memo[modelAt, openedModel]
	scripts      memo[modelAt, preparedScript]
	binaries     memo[string, builtBinary]
	baselines    memo[testAt, *baseline]
}

// execute gives add each planned result, and returns when all work has stopped: with the
// context's cause, if that ended first. Saved traces go to the folder traces.
func execute(ctx context.Context, c *config.Config, run result.Run, share shard.Share, files *tree.Snapshot, traces string, supervisor []string, add func(result.Result)) error {
	e := &executor{
		ctx: ctx, config: c, run: run, share: share, files: files, traces: traces, add: add,
		planned: map[string]bool{}, cores: semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))),
	}
	e.deep, e.shallow = depths(run)
	e.goRunner = sync.OnceValues(e.newRunner)
	for _, id := range run.Planned {
		e.planned[id] = true
	}
	for _, m := range c.Models {
		e.startModel(m)
		e.work.Go(func() { e.apalache(m) })
	}
	for _, id := range run.Planned {
		if kind, address, _ := result.SplitID(id); kind == result.KindTest {
			e.start(id, func() result.Result { return e.test(address) })
		}
	}
	for _, p := range c.Proofs {
		e.work.Go(func() { e.proofs(p) })
	}
	e.work.Go(func() { e.features(supervisor) })
	e.startCorpus()
	for _, m := range c.Mutants {
		e.start(m.ResultID(), func() result.Result { return e.mutant(m) })
	}
	e.work.Wait()
	for _, p := range c.Mutate.Packages {
		e.generated(p)
	}
	cause := context.Cause(ctx)
	if e.runner != nil {
		e.runner.Close()
	}
	_ = os.RemoveAll(e.scriptFolder)
	return cause
}

// start does the work for a result if that is planned.
func (e *executor) start(id string, work func() result.Result) {
	if e.planned[id] {
		e.work.Go(func() { e.record(work()) })
	}
}

// record drops what ends after an interruption: it says nothing about the code.
// Results that are given together are all kept or all dropped.
func (e *executor) record(results ...result.Result) {
	if e.ctx.Err() != nil {
		return
	}
	for _, r := range results {
		if m, known := e.config.Mutant(strings.TrimPrefix(r.ID, "mutant:")); known && r.Kind == result.KindMutant {
			r.InTestHelper = inTestHelper(e.config.Root, m)
		}
		e.add(e.withModelFiles(r))
	}
}

// onCore does work when a core is free, unless the check is interrupted first.
// It returns how long the work took, in milliseconds.
func (e *executor) onCore(work func()) int64 {
	if e.cores.Acquire(e.ctx, 1) != nil {
		return 0
	}
	defer e.cores.Release(1)
	started := time.Now()
	work()
	return time.Since(started).Milliseconds()
}

// timed is onCore for work that gives one result.
func (e *executor) timed(work func() result.Result) result.Result {
	var r result.Result
	elapsed := e.onCore(func() { r = work() })
	r.Milliseconds = elapsed
	return r
}

// memo computes each key's value once; later callers wait for it.
type memo[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]func() V
}

func (m *memo[K, V]) get(key K, compute func() V) V {
	m.mu.Lock()
	if m.values == nil {
		m.values = map[K]func() V{}
	}
	value, ok := m.values[key]
	if !ok {
		value = sync.OnceValue(compute)
		m.values[key] = value
	}
	m.mu.Unlock()
	return value()
}
