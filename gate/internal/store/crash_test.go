package store_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/seeds"
)

// An append takes the lock and publishes the counter, the record and the head, in five steps each.
const boundariesPerAppend = 16

// indexes finds the boundaries that start with a prefix.
func indexes(boundaries []string, prefix string) (found []int) {
	for i, boundary := range boundaries {
		if strings.HasPrefix(boundary, prefix) {
			found = append(found, i)
		}
	}
	return found
}

// strike runs the test of one boundary. The first to fail is the one worth reading, so it is the last.
func strike(t *testing.T, name string, at int, boundary string, test func(*testing.T)) {
	t.Helper()
	if !t.Run(fmt.Sprint(name, " ", at), test) {
		t.Fatal("the fault came before: ", boundary)
	}
}

// requireMet holds if the fault struck, and the error, if one is due, names it.
func (p project) requireMet(f fault, err error, due bool) {
	p.Helper()
	require.Greater(p, len(p.boundaries()), f.At, "the writer never came to this boundary")
	switch {
	case !due:
		require.NoError(p, err)
	case f.Kind == killed:
		require.Regexp(p, "killed|SIGKILL", err)
	default:
		require.ErrorContains(p, err, syscall.ENOSPC.Error())
	}
}

// requireRecovery makes another attempt, which must change no earlier one. A kill can leave more
// behind than a failed write, which is cleaned up, so that attempt is a whole run.
func (p project) requireRecovery(after fault) {
	p.Helper()
	before, want := standing(p.attempts()), history.Passed
	if after.Kind == killed {
		p.run(0)
	} else {
		want = history.Failed
		_, duty := p.begin()
		require.NoError(p, duty.Finish(p.Context(), history.Finish{State: want}))
	}
	chain := p.chain()
	assert.Equal(p, append(before, chain.Latest().Attempt+" "+string(want)), standing(chain.Attempts))
	assert.Equal(p, want == history.Passed, p.verdict().Ready)
}

func TestSupervisorKilledAtEveryWrite(t *testing.T) { crashSupervisor(t, killed, 0, 1) }

func TestSupervisorOnADiskFullOnce(t *testing.T) { crashSupervisor(t, fullOnce, 1, 0) }

func TestSupervisorOnADiskThatStaysFull(t *testing.T) { crashSupervisor(t, fullOn, 0, 1) }

// crashSupervisor strikes every boundary of a first attempt, which also makes the store, and of a
// later one, which has a pass to fall back on. Their commands exit with these codes. A soak strikes
// more later ones, each after a longer history.
func crashSupervisor(t *testing.T, kind string, first, later int) {
	t.Parallel()
	check := declare(t, twoChecks)[0]
	for passes := range 1 + seeds.Count(t, 1) {
		which, code := "first", first
		if passes > 0 {
			which, code = fmt.Sprint("after ", passes), []int{first, later}[passes%2]
		}
		base, natural := newProject(t, check), []history.State{history.Passed, history.Failed}[code]
		for range passes {
			base.run(0)
		}
		earlier := standing(base.attempts())

		whole := base.copyFor(t)
		whole.run(code)
		boundaries := whole.boundaries()
		locks, records := indexes(boundaries, "lock lock"), indexes(boundaries, "publish chains/")
		require.Len(t, locks, 2)
		require.Len(t, records, 2)
		recording := indexes(boundaries, "mkdir attempts/"+check.Subject().Name()+"/")[0]
		require.GreaterOrEqual(t, recording, boundariesPerAppend, "boundaries of the start")
		require.GreaterOrEqual(t, locks[1]-recording, 13, "boundaries of the folder, the logs and the receipt")
		require.GreaterOrEqual(t, len(boundaries)-locks[1], boundariesPerAppend, "boundaries of the finish")
		t.Log(which, "attempt:", len(boundaries), "boundaries")

		for at, boundary := range boundaries {
			strike(t, which, at, boundary, func(t *testing.T) {
				p, f := base.copyFor(t), fault{Kind: kind, At: at, Code: code}
				handle, err := p.supervise(f)
				survived := kind == fullOnce && at >= recording && at < locks[1]
				p.requireMet(f, err, !survived)
				assert.Equal(t, at >= recording, handle != "", "a handle is given once the start is whole, and not before")

				attempts := p.attempts()
				if at <= records[0] {
					require.Equal(t, earlier, standing(attempts))
					assert.Equal(t, len(earlier) > 0, p.verdict().Ready)
				} else {
					want := history.Lost
					if survived {
						want = history.Error
					} else if at > records[1] {
						want = natural
					}
					require.Len(t, attempts, len(earlier)+1)
					latest := cmp.Or(handle, attempts[len(earlier)].Attempt)
					require.Equal(t, append(slices.Clone(earlier), latest+" "+string(want)), standing(attempts))
					assert.Equal(t, want == history.Passed, p.verdict().Ready)
				}
				p.requireRecovery(f)
			})
		}
	}
}

func TestWaiveCancelAndReuseAreWholeOrAbsent(t *testing.T) {
	t.Parallel()
	checks := declare(t, twoChecks)
	failed, passed := newProject(t, checks[0]), newProject(t, checks[1])
	// A soak strikes again after each further attempt.
	for range seeds.Count(t, 1) {
		failed.run(1)
		passed.run(0)
		crashAppends(t, failed, passed)
	}
}

func crashAppends(t *testing.T, failed, passed project) {
	// Each case appends its event under a fault, and says whether the event then counts.
	for event, c := range map[string]struct {
		base project
		try  func(p project, write func()) bool
	}{
		"waive": {failed, func(p project, write func()) bool {
			write()
			waived := len(p.chain().Waivers) == 1
			assert.Equal(p, waived, p.verdict().Ready)
			return waived
		}},
		"cancel": {failed, func(p project, write func()) bool {
			_, duty := p.begin()
			write()
			assert.Equal(p, history.Running, p.chain().Latest().State)
			require.NoError(p, duty.Finish(p.Context(), history.Finish{State: history.Passed}))
			return p.chain().Latest().State == history.Cancelled
		}},
		"reuse": {passed, func(p project, write func()) bool {
			write()
			assert.True(p, p.verdict().Ready)
			return p.chain().Latest().Source != nil
		}},
	} {
		whole := c.base.copyFor(t)
		require.True(t, c.try(whole, func() { require.NoError(t, whole.append(event, fault{})) }), event)
		boundaries := whole.boundaries()
		require.GreaterOrEqual(t, len(boundaries), boundariesPerAppend)
		record, earlier := indexes(boundaries, "publish chains/")[0], standing(c.base.attempts())

		for _, kind := range []string{killed, fullOnce, fullOn} {
			for at, boundary := range boundaries {
				strike(t, event+" "+kind, at, boundary, func(t *testing.T) {
					p, f := c.base.copyFor(t), fault{Kind: kind, At: at}
					counts := c.try(p, func() { p.requireMet(f, p.append(event, f), true) })
					assert.Equal(t, at > record, counts)
					assert.Equal(t, earlier, standing(p.attempts()[:len(earlier)]))
					p.requireRecovery(f)
				})
			}
		}
	}
}
