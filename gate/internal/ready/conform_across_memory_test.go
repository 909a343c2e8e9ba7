package ready_test

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/attempt"
	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/gate/internal/store/memdisk"
	"github.com/surety/surety/replay"
)

// TestAcrossConforms holds export, import and the verdict under a base to models/attempts_across.qnt.
func TestAcrossConforms(t *testing.T) {
	input := slices.IndexFunc([]string{"0", "1", "2", "3", "4", "5", "6", "7"}, func(digit string) bool { return lintFirst(strings.Repeat(digit, 40)) })
	require.NotEqual(t, -1, input)
	replay.Run(t, "across", func(testing.TB) replay.Driver[acrossMemoryState] {
		n := &memoryNetwork{memoryWorld: memoryWorld{supervisors: map[string]memorySupervisor{}}, input: input, disks: map[string]*memdisk.Disk{}}
		j := newJourney(n)
		return replay.Driver[acrossMemoryState]{Actions: j.actions(), State: func() (acrossMemoryState, error) { return n.survey(j), nil }}
	})
}

type acrossMemoryState struct {
	Reply      acrossReply
	Listed     []listing
	Verdict    ruling
	Judgements map[string]decide.Judgement
	Reusable   []int
}

type memoryNetwork struct {
	memoryWorld
	input int
	disks map[string]*memdisk.Disk
}

func (n *memoryNetwork) set(now setting) {
	now.input = n.input
	n.now = now
}

func (n *memoryNetwork) visit(store string, declaration int) {
	if n.disks[store] == nil {
		n.disks[store] = memdisk.New()
	}
	n.disk = n.disks[store]
	n.set(setting{declaration: declaration, lineup: bothChecks})
}

func (n *memoryNetwork) contents() map[string][]byte { return maps.Clone(n.disk.Files) }

func (n *memoryNetwork) export() (parcel, error) {
	cargo, _, err := n.store(fault{}).Export(context.Background())
	cargo, _ = unpacked(cargo)
	return parcel{cargo: cargo}, err
}

func (*memoryNetwork) repack(p parcel, change func(store.Cargo) store.Cargo) parcel {
	return parcel{cargo: change(p.cargo)}
}

func (n *memoryNetwork) importAll(f fault, bundles ...parcel) (int, error) {
	var cargoes []store.Cargo
	for _, p := range bundles {
		cargoes = append(cargoes, p.cargo)
	}
	added, err := n.store(f).Import(context.Background(), cargoes...)
	if err != nil {
		return 0, err
	}
	return len(added), nil
}

func (n *memoryNetwork) survey(j *journey) acrossMemoryState {
	state, reader := acrossMemoryState{Reply: j.last, Judgements: map[string]decide.Judgement{}}, n.store(fault{})
	first := map[string]ready.Check{}
	for _, e := range bothChecks {
		known, damage := attempt.Gather(reader, n.check(e.Check))
		first[e.Check], state.Judgements[e.Check] = known, ready.Verify(known)
		if damage != nil {
			continue
		}
		for _, a := range known.Chain.Everywhere() {
			state.Listed = append(state.Listed, listing{j.id(a.Attempt), string(a.State)})
		}
		state.Reusable = append(state.Reusable, j.reusable(known.Chain)...)
	}
	state.Verdict = rule(j, func(label string, declaration int) ready.Check {
		if declaration == 1 {
			return first[label]
		}
		n.visit(home, declaration)
		defer n.visit(home, 1)
		known, _ := attempt.Gather(reader, n.check(label)) // damage shows in the verdict
		return known
	})
	return state
}

func (r *rules) bound(gather func(label string, declaration int) ready.Check) ready.Rules {
	bound := ready.Rules{Policy: ready.Policy{BlockWaivers: r.waivers == "block", BlockPassAfterFailure: r.blocksRetries}, GrantsWaivers: r.waivers == "allow"}
	for _, label := range slices.Sorted(maps.Keys(r.checks)) {
		known := gather(label, r.checks[label].Declaration)
		known.Informational = !r.checks[label].Required
		bound.Checks = append(bound.Checks, ready.Declared{Check: known, Label: label, Keys: map[string]string{"run": strconv.Itoa(r.checks[label].Declaration)}})
	}
	return bound
}

func rule(j *journey, gather func(label string, declaration int) ready.Check) ruling {
	var v ready.Inherited
	var base ready.Rules
	change := j.change.bound(gather)
	if j.base != nil {
		base = j.base.bound(gather)
		v = ready.Inherit(base, change)
	} else {
		var known []ready.Check
		for i, d := range change.Checks {
			known, v.Origins = append(known, d.Check), append(v.Origins, ready.Origin{Index: i})
		}
		v.Verdict = ready.Decide(known, change.Policy)
	}
	r := ruling{Ready: v.Ready, Finding: v.Finding, Reasons: texts(v.Reasons), Checks: map[string]standing{}}
	for i, origin := range v.Origins {
		from := change
		if origin.Base {
			from = base
		}
		d := from.Checks[origin.Index]
		r.add(d.Label, j.standing(v.Checks[i], d.Check), origin.Differs)
	}
	return r
}

func (r *ruling) add(label string, s standing, differs []string) {
	if _, twice := r.Checks[label]; twice {
		label += " again"
	}
	r.Checks[label] = s
	for _, key := range differs {
		r.Differs = append(r.Differs, [2]string{label, key})
	}
}
