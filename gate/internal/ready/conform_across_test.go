package ready_test

import (
	"bytes"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/surety/surety/gate/internal/history"
	"github.com/surety/surety/gate/internal/reason"
	"github.com/surety/surety/gate/internal/receipt"
	"github.com/surety/surety/gate/internal/reuse"
	"github.com/surety/surety/gate/internal/store"
	"github.com/surety/surety/replay"
)

// These types are those of models/attempts_across.qnt.
type (
	demand struct {
		Declaration int
		Required    bool
	}
	rules struct {
		checks        map[string]demand
		waivers       string
		blocksRetries bool
	}
	acrossReply struct {
		Outcome string
		Joined  []int
		Added   int
		Wrote   bool
	}
	listing struct {
		ID    int
		State string
	}
	ruling struct {
		Ready, Finding bool
		Reasons        []string
		Checks         map[string]standing
		Differs        [][2]string
	}
)

const home = "home"

var bothChecks = []member{{"lint", true}, {"unit", true}}

func plainRules() *rules { return &rules{checks: map[string]demand{"unit": {1, true}}} }

func (r *rules) edit(edit string) {
	unit, declared := r.checks["unit"]
	switch edit {
	case "remove":
		declared = false
	case "demote":
		unit.Required = false
	case "redeclare":
		unit.Declaration = 2
	case "addRequired", "addInformational":
		r.checks["lint"] = demand{1, edit == "addRequired"}
	case "allowWaivers", "blockWaivers":
		r.waivers = strings.TrimSuffix(edit, "Waivers")
	case "blockRetries":
		r.blocksRetries = true
	}
	if r.checks["unit"] = unit; !declared {
		delete(r.checks, "unit")
	}
}

// lintFirst reports whether an import on this input records lint before unit, as the model has it.
func lintFirst(commit string) bool {
	input := history.Input{Mode: receipt.Committed, ID: commit}
	return history.Subject{Label: "lint", Input: input}.Name() < history.Subject{Label: "unit", Input: input}.Name()
}

// parcel is a bundle: a cargo in memory, or a file for real.
type parcel struct {
	cargo store.Cargo
	file  string
}

// network is a world with several stores for one input.
type network interface {
	world
	// visit aims all calls at a store, whose config declares both checks so.
	visit(store string, declaration int)
	export() (parcel, error)
	repack(bundle parcel, change func(store.Cargo) store.Cargo) parcel
	importAll(f fault, bundles ...parcel) (added int, err error)
	// contents has every file of the store.
	contents() map[string][]byte
}

// journey is a session that goes from store to store. Between steps it is at home.
type journey struct {
	*session
	network network
	last    acrossReply
	bundles []parcel
	// newest has the handle of the last start, by store and check.
	newest       map[[2]string]string
	change, base *rules
}

func newJourney(n network) *journey {
	n.visit(home, 1)
	return &journey{session: newSession(n), network: n, newest: map[[2]string]string{}, change: plainRules()}
}

// at acts in a store. Any but the home store then exports.
func (j *journey) at(store string, declaration int, act func() error) error {
	j.network.visit(store, declaration)
	defer j.network.visit(home, 1)
	if err := act(); err != nil || store == home {
		return err
	}
	return j.export()
}

func (j *journey) export() error {
	bundle, err := j.network.export()
	if err == nil {
		j.bundles = append(j.bundles, bundle)
	}
	return err
}

func (j *journey) end(handle, ending string) error {
	switch ending {
	case "none":
	case "kill":
		j.kill(handle)
	default:
		return j.finish(handle, ending, fault{})
	}
	return nil
}

func (j *journey) picked(step *replay.Step) (bundles []parcel) {
	for _, number := range replay.Pick[[]int](step, "files") {
		bundles = append(bundles, j.bundles[number-1])
	}
	return bundles
}

func (j *journey) importAll(f fault, bundles ...parcel) (err error) {
	before := j.network.contents()
	j.last.Added, err = j.network.importAll(f, bundles...)
	j.last.Wrote = !maps.EqualFunc(before, j.network.contents(), bytes.Equal)
	return err
}

func (j *journey) actions() map[string]func(*replay.Step) error {
	text, number := replay.Pick[string], replay.Pick[int]
	actions := map[string]func(*replay.Step) error{}
	// An error is part of the reply.
	on := func(name, outcome string, call func(*replay.Step) error) {
		actions[name] = func(step *replay.Step) error {
			j.last = acrossReply{Outcome: outcome}
			err := call(step)
			j.last.Outcome = answer(err, j.last.Outcome).Outcome
			return nil
		}
	}
	on("attempt", "started", func(step *replay.Step) error {
		return j.at(text(step, "store"), number(step, "declaration"), func() error {
			handle, joined, err := j.start(text(step, "check"), false, fault{})
			if err != nil {
				return err
			}
			if id := j.id(handle); joined {
				j.last = acrossReply{Outcome: "joined", Joined: []int{id}}
				return nil
			}
			j.newest[[2]string{text(step, "store"), text(step, "check")}] = handle
			return j.end(handle, text(step, "ending"))
		})
	})
	on("end", "", func(step *replay.Step) error {
		return j.at(text(step, "store"), 1, func() error {
			return j.end(j.newest[[2]string{text(step, "store"), text(step, "check")}], text(step, "ending"))
		})
	})
	on("waive", "waived", func(step *replay.Step) error {
		why := "abroad"
		if text(step, "store") == home {
			why = strconv.Itoa(len(j.waivers))
			j.waiver(why)
		}
		return j.at(text(step, "store"), number(step, "declaration"), func() error { return j.waive("unit", fault{}, why) })
	})
	on("exportOwn", "exported", func(*replay.Step) error { return j.export() })
	on("importFiles", "imported", func(step *replay.Step) error {
		bundles := j.picked(step)
		if replay.Pick[bool](step, "relayed") {
			j.asked++
			if err := j.at("relay"+strconv.Itoa(j.asked), 1, func() error { _, err := j.network.importAll(fault{}, bundles...); return err }); err != nil {
				return err
			}
			j.bundles, bundles = j.bundles[:len(j.bundles)-1], slices.Clone(j.bundles[len(j.bundles)-1:])
		}
		return j.importAll(fault{}, bundles...)
	})
	on("importDamaged", "imported", func(step *replay.Step) error {
		bundles := j.picked(step)
		last := &bundles[len(bundles)-1]
		*last = j.network.repack(*last, func(c store.Cargo) store.Cargo { return spoiled(c, text(step, "damage")) })
		return j.importAll(fault{}, bundles...)
	})
	on("importCut", "imported", func(step *replay.Step) error {
		return j.importAll(fault{At: text(step, "at"), Kind: "killed"}, j.picked(step)...)
	})
	on("damageImports", "", func(step *replay.Step) error { return j.damageImports(text(step, "damage")) })
	on("damageEvidence", "", func(step *replay.Step) error {
		a, err := j.store().Find(j.handle(number(step, "id")))
		if err == nil {
			j.harm(store.FolderOf(a), text(step, "harm"))
		}
		return err
	})
	on("editChange", "", func(step *replay.Step) error { j.change.edit(text(step, "edit")); return nil })
	on("inherit", "", func(*replay.Step) error { j.base = plainRules(); return nil })
	on("editBase", "", func(step *replay.Step) error { j.base.edit(text(step, "edit")); return nil })
	return actions
}

func (j *journey) store() store.Store { return j.reader(func(_, _ string) {}) }

// reusable has the attempt that a reuse would rest on if its context matched.
func (j *journey) reusable(chain *history.Chain) []int {
	if len(chain.Everywhere()) == 0 {
		return nil // and asking for the key would make one
	}
	// These checks record no context, and that is the last thing for which a candidate is refused.
	if _, refusal := reuse.Candidate(must(j.store().Key()), chain, reuse.Request{Declared: true}); refusal == nil || refusal.Code == reason.ReuseIncomplete {
		return []int{j.id(chain.Latest().Attempt)}
	}
	return nil
}

func (j *journey) listed(seen []sighting) (listed []listing) {
	for _, a := range seen {
		listed = append(listed, listing{j.id(a.handle), a.state})
	}
	return listed
}

// unpacked is a cargo that needs its store no more, and the files that it reads.
func unpacked(c store.Cargo) (store.Cargo, map[string][]byte) {
	files := map[string][]byte{}
	for _, name := range c.Files {
		file := must(c.Open(name))
		files[name] = must(io.ReadAll(file))
		file.Close()
	}
	c.Open = func(name string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(files[name])), nil }
	return c, files
}

func spoiled(c store.Cargo, damage string) store.Cargo {
	c, files := unpacked(c)
	last := c.Chains[len(c.Chains)-1]
	newest := last.Chain + "/" + last.Head + ".json"
	switch damage {
	case "recordAltered":
		files[newest] = backdated(files[newest])
	case "recordMissing":
		delete(files, newest)
	case "logAltered":
		files[c.Files[slices.IndexFunc(c.Files, func(name string) bool { return strings.HasSuffix(name, receipt.StdoutLog) })]] = []byte("ok\n")
	}
	c.Files = slices.Sorted(maps.Keys(files))
	return c
}

func (j *journey) damageImports(kind string) error {
	subject := j.subject("unit")
	chain, err := j.store().Read(subject)
	if err != nil {
		return err
	}
	held, own := chain.Imports[0], j.read(recordFile(subject, chain.Length))
	file := func(digest string) string { return "imports/" + subject.Name() + "/" + digest + ".json" }
	switch kind {
	case "newestDeleted":
		j.remove(file(held.Head))
	case "oldestDeleted":
		j.remove(file(held.Chain.Digests[0]))
	case "recordAltered":
		j.write(file(held.Head), backdated(j.read(file(held.Head))))
	case "recordSwapped":
		j.write(file(held.Head), j.read(file(held.Chain.Digests[0])))
	default:
		forged, known := map[string]*history.Import{
			"addsNothing":   {Drop: []string{held.Head}},
			"malformedCall": {Add: []history.Snapshot{held.Snapshot}, Call: "../key"},
			"malformedHead": {Add: []history.Snapshot{{Head: "../" + subject.Name() + "/" + held.Head}}},
			"emptyHead":     {Add: []history.Snapshot{{}}},
			"losesUnknown":  {Add: []history.Snapshot{{Head: held.Head, Lost: []string{j.handle(0)}}}},
		}[kind]
		if !known {
			panic("no such damage: " + kind)
		}
		j.write(recordFile(subject, chain.Length+1), seal(must(json.Marshal(decode(own).next(history.Change{Import: forged})))))
	}
	return nil
}
