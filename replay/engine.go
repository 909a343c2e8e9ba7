package replay

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

// engine takes fresh drivers through paths. It does not know where they come from.
type engine struct {
	settings
	parent    testing.TB
	stateType reflect.Type
	newDriver func(testing.TB) (driver, error)
	// init is the name of the model's initial action.
	init string
	// handled names the actions of the first path's driver. Only that path's goroutine writes it.
	handled []string
	// late holds a failure that a driver's goroutine reported after its path had ended.
	late atomic.Pointer[failure]
}

// driver is a Driver of any state type.
type driver struct {
	actions map[string]func(*Step) error
	// state returns a value that is valid until the next call.
	state func() (reflect.Value, error)
}

func newEngine[S any](t testing.TB, newDriver func(testing.TB) Driver[S], opts []Option) *engine {
	return &engine{
		settings: newSettings(opts), parent: t, stateType: reflect.TypeFor[S](), init: "init",
		newDriver: func(t testing.TB) (driver, error) {
			d := newDriver(t)
			if d.State == nil {
				return driver{}, errors.New("the driver has no State")
			}
			state := new(S)
			return driver{d.Actions, func() (_ reflect.Value, err error) {
				*state, err = d.State()
				return reflect.ValueOf(state).Elem(), err
			}}, nil
		},
	}
}

// job is a path and its place in the source.
type job struct {
	path
	index      int64
	comparison *comparison
	// taken, if set, gets a mark for each transition after which the code's state was the model's.
	taken []atomic.Bool
}

// earliest keeps the failure of the path that comes first in the source. Paths
// before it run on and paths after it stop, so timing never picks the failure.
type earliest struct {
	mu      sync.Mutex
	index   atomic.Int64
	failure *failure
}

// offer notes that a path failed. It may be called first with a nil failure, to stop later paths sooner.
func (e *earliest) offer(index int64, f *failure) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if index <= e.index.Load() {
		e.index.Store(index)
		e.failure = f
	}
}

func (e *earliest) precedes(index int64) bool { return e.index.Load() < index }

// drivePaths drives every path, or up to the first that fails.
func (e *engine) drivePaths(paths source, taken []atomic.Bool) (tally, *failure) {
	driven := tally{actions: map[string]int{}}
	if e.timeout <= 0 {
		return driven, setupFailure(fmt.Errorf("the StepTimeout is %s: it must be positive", e.timeout))
	}
	var first earliest
	first.index.Store(math.MaxInt64)
	jobs := make(chan job, 16*e.workers)
	var workers sync.WaitGroup
	for range e.workers {
		workers.Go(func() {
			for j := range jobs {
				if !first.precedes(j.index) {
					e.drive(j, &first)
				}
			}
		})
	}

	var c *comparison
	for p, err := range paths {
		index := int64(driven.paths)
		if err == nil && (c == nil || !slices.Equal(c.vars, p.Vars)) {
			c, err = newComparison(e.stateType, p.Vars)
		}
		if err != nil {
			first.offer(index, setupFailure(err))
		}
		if first.precedes(index + 1) {
			break
		}
		driven.add(p, c)
		jobs <- job{p, index, c, taken}
	}
	close(jobs)
	workers.Wait()
	if first.failure != nil {
		return driven, first.failure
	}
	return driven, e.late.Load()
}
