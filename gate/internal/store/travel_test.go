package store_test

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/gate/internal/attempt"
	"github.com/surety/surety/gate/internal/decide"
	"github.com/surety/surety/gate/internal/declared"
	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/ready"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/reuse"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/gate/internal/store/memdisk"
	"github.com/surety/surety/internal/proc"
)

func onCommit(label string) declared.Check {
	input := history.Input{Mode: receipt.Committed, ID: strings.Repeat("c", 40)}
	return declared.Check{Check: decide.Check{Label: label, Cwd: "/p", Argv: []string{"make"}, Mode: input.Mode, Identity: input.ID}, Input: input}
}

var unitCheck, lintCheck = onCommit("unit"), onCommit("lint")

// site is a store in memory.
type site struct {
	*testing.T
	*memdisk.Disk
}

func newSite(t *testing.T) site { return site{t, memdisk.New()} }

func (s site) store() store.Store { return s.Process().Store() }

func (s site) fork() site {
	other := newSite(s.T)
	other.Files = maps.Clone(s.Files)
	return other
}

// play adds an event for each letter: an attempt that Passes, Fails, Runs on or is Lost, or a Waiver.
// In lower case, the check is declared otherwise.
func (s site) play(check declared.Check, letters string) site {
	s.Helper()
	for _, letter := range strings.Split(letters, "") {
		as, step := check, strings.ToUpper(letter)
		if step != letter {
			as.Timeout = time.Hour
		}
		p := s.Process()
		if step == "W" {
			_, err := p.Store().Waive(s.Context(), as.Subject(), history.Waive{Declaration: as.Declaration()})
			require.NoError(s, err)
			continue
		}
		handle, duty, err := p.Store().Start(s.Context(), as.Subject(), history.Start{Declaration: as.Declaration(), Cwd: as.Cwd, Independent: true})
		require.NoError(s, err)
		if code := strings.Index("PF", step); code >= 0 {
			_, sum, err := p.Record(handle, as.Check, &proc.Exit{Code: code})
			require.NoError(s, err)
			require.NoError(s, duty.Finish(s.Context(), history.Finish{State: []history.State{history.Passed, history.Failed}[code], Receipt: sum}))
		} else if step == "L" {
			p.Kill()
		}
	}
	return s
}

func (s site) export() store.Cargo {
	s.Helper()
	cargo, _, err := s.store().Export(s.Context())
	require.NoError(s, err)
	return cargo
}

func (s site) take(cargoes ...store.Cargo) site {
	s.Helper()
	_, err := s.store().Import(s.Context(), cargoes...)
	require.NoError(s, err)
	return s
}

func (s site) known(check declared.Check) ready.Check {
	known, _ := attempt.Gather(s.store(), check) // it holds the fault
	return known
}

func (s site) verdict(checks ...declared.Check) ready.Verdict {
	var known []ready.Check
	for _, check := range checks {
		known = append(known, s.known(check))
	}
	return ready.Decide(known, ready.Policy{})
}

func TestEachOriginSpeaksForItself(t *testing.T) {
	const disagree = "fail attempts-disagree attempt-failed"
	for _, c := range []struct{ before, imported, after, want string }{
		{"", "P", "", "pass"},
		{"P", "P P", "", "pass"},
		{"", "F", "", "fail attempt-failed"},
		{"", "P F", "", disagree},
		{"F", "P", "", disagree},
		{"P", "F", "P", disagree},
		{"F", "P", "P", "pass"},
		{"", "FP", "", "pass"},
		{"", "PF", "", "fail attempt-failed"},
		{"P", "L", "", "error attempts-disagree attempt-lost"},
		{"P", "L F", "", disagree},
		{"", "LP", "", "pass"},
		{"P", "R", "", "pending attempt-unfinished"},
		{"", "RP", "", "pending attempt-unfinished"},
		{"P", "r", "", "pending attempt-unfinished"},
		{"", "R F", "", "fail attempt-failed"},
		{"R", "P", "", "running attempt-running"},
		{"", "p", "", "pending declaration-changed"},
		{"", "Pp", "", "pending declaration-changed"},
		{"P", "f", "", "pass"},
		{"P", "Fp", "", disagree},
		{"Fp", "P", "", disagree},
		{"P", "FPf", "", "pass"},
		{"", "FW", "", "fail attempt-failed"},
		{"W", "F", "", "fail attempt-failed"},
		{"W", "W", "", "waived"},
		{"", "F R", "W", "waived"},
	} {
		s := newSite(t).play(unitCheck, c.before)
		for _, letters := range strings.Fields(c.imported) {
			s.take(newSite(t).play(unitCheck, letters).export())
		}
		v := s.play(unitCheck, c.after).verdict(unitCheck)
		got := string(v.Checks[0].Outcome)
		for _, code := range v.Checks[0].Reasons {
			got += " " + string(code)
		}
		assert.Equal(t, c.want, got, "%+v", c)
		assert.Equal(t, c.want == "pass" || c.want == "waived", v.Ready, "%+v", c)
		assert.Equal(t, strings.HasPrefix(c.want, "fail"), v.Finding, "%+v", c)
		assert.Equal(t, c.want == "pass", ready.Verify(s.known(unitCheck)).Status == decide.Verified, "%+v", c)
	}
}

func TestPolicySeesAnImportedFailure(t *testing.T) {
	s := newSite(t).play(unitCheck, "P").take(newSite(t).play(unitCheck, "FP").export())
	v := ready.Decide([]ready.Check{s.known(unitCheck)}, ready.Policy{BlockPassAfterFailure: true})
	assert.Equal(t, []reason.Code{reason.PassedAfterFailure}, v.Checks[0].Reasons)
}

func TestImportIsIdempotentAndOrderFree(t *testing.T) {
	source := newSite(t).play(unitCheck, "F")
	short, forked := source.export(), source.fork().play(unitCheck, "F").export()
	running := source.play(unitCheck, "PR").export()
	lost := source.fork().export() // the same records, and no supervisor
	cargoes := []store.Cargo{short, forked, running, lost}
	var want []string
	for n := range 4 * 3 * 2 {
		s, left := newSite(t), slices.Clone(cargoes)
		for rest := n; len(left) > 0; {
			i := rest % len(left)
			s.take(left[i])
			rest, left = rest/len(left), slices.Delete(left, i, i+1)
		}
		chain := s.known(unitCheck).Chain
		require.Len(t, chain.Imports, 2, "one for each fork")
		if want == nil {
			want = standing(newSite(t).take(cargoes...).known(unitCheck).Chain.Everywhere())
			require.Len(t, want, 4)
			require.NotContains(t, strings.Join(want, " "), history.Unfinished)
		}
		assert.ElementsMatch(t, want, standing(chain.Everywhere()))
		before := maps.Clone(s.Files)
		assert.Equal(t, before, s.take(cargoes...).take(s.export()).Files)
	}
	before := maps.Clone(source.Files)
	assert.Equal(t, before, source.take(short, running, lost).Files, "its own exports")
}

// Here unit waits for a pass and lint has one. The import brings that pass, and a failure of lint.
func TestImportCutShortIsNeverReady(t *testing.T) {
	cargoes := []store.Cargo{newSite(t).play(unitCheck, "P").export(), newSite(t).play(unitCheck, "P").play(lintCheck, "F").export()}
	start := newSite(t).play(lintCheck, "P")
	partial := 0
	for _, dies := range []bool{true, false} {
		for at, struck := 1, true; struck; at++ {
			s, writes := start.fork(), 0
			p := s.Process()
			p.Before = func(operation, _ string) error {
				if operation != "create" && operation != "replace" {
					return nil
				} else if writes++; writes != at {
					return nil
				} else if dies {
					p.Kill()
				}
				return errors.New("the disk is full")
			}
			_, err := p.Store().Import(t.Context(), cargoes...)
			struck = writes >= at
			require.Equal(t, struck, err != nil, "write %d", at)
			require.False(t, s.verdict(unitCheck, lintCheck).Ready, "write %d", at)
			_, faults := s.store().All()
			require.Empty(t, faults, "write %d", at)
			if s.known(unitCheck).Chain.Partial() {
				partial++
				_, _, err := s.store().Export(t.Context())
				require.ErrorIs(t, err, store.ErrPartial)
				require.Equal(t, decide.Pending, ready.Verify(s.known(unitCheck)).Status)
				require.False(t, s.fork().play(unitCheck, "W").verdict(unitCheck).Ready)
			}
			v := s.take(cargoes...).verdict(unitCheck, lintCheck)
			require.True(t, v.Checks[0].Satisfied && v.Finding, "write %d", at)
		}
	}
	assert.Positive(t, partial)
}

func TestLosingWhatWasImportedBlocks(t *testing.T) {
	whole := newSite(t).take(newSite(t).play(unitCheck, "P").play(lintCheck, "P").export())
	require.True(t, whole.verdict(unitCheck, lintCheck).Ready)
	tried := 0
	for name, data := range whole.Files {
		if strings.HasPrefix(name, "imports/") || strings.HasPrefix(name, "seals/") {
			tried++
			deleted, altered := whole.fork(), whole.fork()
			delete(deleted.Files, name)
			altered.Files[name] = append(slices.Clone(data), ' ')
			assert.False(t, deleted.verdict(unitCheck, lintCheck).Ready, name)
			assert.False(t, altered.verdict(unitCheck, lintCheck).Ready, name)
		}
	}
	assert.Equal(t, 2*5+1, tried)
	maps.DeleteFunc(whole.Files, func(name string, _ []byte) bool { return !strings.HasPrefix(name, "imports/") })
	assert.Equal(t, reason.HistoryDamaged, whole.known(unitCheck).Fault, "its own chain is gone")
}

// replaced is a cargo in which one file reads otherwise, from the given opening on.
func replaced(cargo store.Cargo, name string, from int, change func([]byte) []byte) store.Cargo {
	open, opened := cargo.Open, 0
	cargo.Open = func(asked string) (io.ReadCloser, error) {
		file, err := open(asked)
		if asked != name || err != nil {
			return file, err
		} else if opened++; opened < from {
			return file, nil
		}
		data, err := io.ReadAll(file)
		return io.NopCloser(bytes.NewReader(change(data))), err
	}
	return cargo
}

func TestBadCargoChangesNothing(t *testing.T) {
	good := newSite(t).play(lintCheck, "P").export()
	whole := newSite(t).play(unitCheck, "P").take(newSite(t).play(unitCheck, "F").export()).play(unitCheck, "P").export()
	refused := func(cargo store.Cargo, cause string) {
		t.Helper()
		s := newSite(t)
		_, err := s.store().Import(t.Context(), good, cargo)
		assert.ErrorIs(t, err, store.ErrBadCargo)
		assert.ErrorContains(t, err, cause)
		assert.Empty(t, s.Files)
	}
	with := func(files []string, chains ...store.Listed) store.Cargo {
		return store.Cargo{Chains: chains, Files: files, Open: whole.Open}
	}
	longer := func(data []byte) []byte { return append(data, ' ') }
	for i, name := range whole.Files {
		refused(replaced(whole, name, 1, longer), "altered")
		refused(with(slices.Delete(slices.Clone(whole.Files), i, i+1), whole.Chains...), "is missing")
		refused(with(append(slices.Clone(whole.Files), name), whole.Chains...), "twice")

		s := newSite(t)
		_, err := s.store().Import(t.Context(), replaced(whole, name, 2, longer))
		assert.ErrorContains(t, err, "altered", "after it was checked")
		assert.Empty(t, s.known(unitCheck).Chain.Imports)
	}
	own, theirs := whole.Chains[0], whole.Chains[1]
	head := own.Chain + "/" + own.Head + ".json"
	refused(replaced(whole, head, 1, func([]byte) []byte { return make([]byte, 4<<20+1) }), "record limit of 4 MiB")
	refused(replaced(whole, head, 1, func([]byte) []byte {
		file, _ := whole.Open(theirs.Chain + "/" + theirs.Head + ".json")
		data, _ := io.ReadAll(file)
		return data
	}), "another record is in its place")
	refused(with(append(slices.Clone(whole.Files), "../key.json"), own, theirs), "no chain accounts for")
	refused(with(whole.Files, theirs), "no chain accounts for")
	refused(with(whole.Files, own), "imported the snapshot")
	refused(with(whole.Files, own, theirs, own), "twice")
	refused(with(whole.Files, store.Listed{Chain: own.Chain}), "not the digest of a record")
	own.Lost = []string{"nosuch"}
	refused(with(whole.Files, own, theirs), "said to be lost")
}

func TestDamagedHistoryNeitherExportsNorImports(t *testing.T) {
	s := newSite(t).play(unitCheck, "F")
	delete(s.Files, "heads/"+unitCheck.Subject().Name()+".json")
	_, _, err := s.store().Export(t.Context())
	require.ErrorIs(t, err, store.ErrDamaged)
	before := maps.Clone(s.Files)
	_, err = s.store().Import(t.Context(), newSite(t).play(lintCheck, "P").export(), newSite(t).play(unitCheck, "P").export())
	require.ErrorIs(t, err, store.ErrDamaged)
	assert.Equal(t, before, s.Files)
}

func TestImportsAreNeverJoinedOrReused(t *testing.T) {
	source, start := newSite(t), history.Start{Declaration: unitCheck.Declaration()}
	theirs, _, err := source.store().Start(t.Context(), unitCheck.Subject(), start)
	require.NoError(t, err)
	ours, duty, err := newSite(t).take(source.export()).store().Start(t.Context(), unitCheck.Subject(), start)
	require.NoError(t, err)
	assert.NotNil(t, duty)
	assert.NotEqual(t, theirs, ours)

	candidate := func(s site) *reuse.Refusal {
		key, err := s.store().Key()
		require.NoError(t, err)
		_, refusal := reuse.Candidate(key, s.known(unitCheck).Chain, reuse.Request{Declared: true})
		return refusal
	}
	passed, blank := newSite(t), newSite(t)
	_, duty, err = passed.store().Start(t.Context(), unitCheck.Subject(), start)
	require.NoError(t, err)
	require.NoError(t, duty.Finish(t.Context(), history.Finish{State: history.Passed, Context: map[string]string{"field": "hash"}}))
	blank.Files["key.json"] = passed.Files["key.json"]
	assert.Equal(t, reason.ReuseNoAttempt, candidate(blank.take(passed.export())).Code, "even under the same key")
	for letters, reused := range map[string]bool{"P": true, "f": true, "F": false, "R": false} {
		assert.Equal(t, reused, candidate(passed.fork().take(newSite(t).play(unitCheck, letters).export())) == nil, letters)
	}
}
