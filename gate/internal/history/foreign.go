package history

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
)

// Import makes other stores' chains of the same subject count here.
type Import struct {
	Add []Snapshot `json:"add"`
	// Drop has the heads of the snapshots that an added one continues.
	Drop []string `json:"drop"`
	// Call names the import if it spans several chains. Until it is sealed, what it added is partial.
	Call string `json:"call,omitempty"`
}

// Snapshot is a chain as it stood when it was exported.
type Snapshot struct {
	// Head is the digest of its newest record.
	Head string `json:"head"`
	// Lost are the attempts whose supervisors were dead, which no record says.
	Lost []string `json:"lost"`
}

// Foreign is an imported snapshot that no other continues: one origin of attempts.
type Foreign struct {
	Snapshot
	// Order and Call are those of the event that added it.
	Order int
	Call  string
	// Partial says that its import may not have reached every chain. The store sets it, and Chain.
	Partial bool
	Chain   *Chain
}

// digestForm is what makes a digest safe to use in a path.
var digestForm = regexp.MustCompile(`^[0-9a-f]{64}$`)

func (c *Chain) admit(event Event) error {
	added := event.Import
	if len(added.Add) == 0 || (added.Call != "" && !digestForm.MatchString(added.Call)) {
		return errors.New("it is a malformed import")
	}
	gone := map[string]bool{}
	for _, head := range added.Drop {
		gone[head] = true
	}
	for _, snapshot := range added.Add {
		gone[snapshot.Head] = true
	}
	c.Imports = slices.DeleteFunc(c.Imports, func(f *Foreign) bool { return gone[f.Head] })
	for _, snapshot := range added.Add {
		c.Imports = append(c.Imports, &Foreign{Snapshot: snapshot, Order: event.Order, Call: added.Call})
	}
	return nil
}

// Unwind verifies and folds a snapshot of the chain with this name. It asks read for each record by
// its digest, newest first, and never for anything but a digest.
func Unwind(name string, snapshot Snapshot, read func(digest string) ([]byte, error)) (*Chain, error) {
	type link struct {
		record
		event Event
	}
	var links []link
	for next := snapshot.Head; next != "" || len(links) == 0; next = links[len(links)-1].event.Previous {
		if !digestForm.MatchString(next) {
			return nil, fmt.Errorf("%q is not the digest of a record", next)
		}
		data, err := read(next)
		if err != nil {
			return nil, err
		}
		r, event, err := decodeRecord(data)
		if err == nil && (r.SHA256 != next || event.Subject.Name() != name) {
			err = errors.New("another record is in its place")
		}
		if err != nil {
			return nil, fmt.Errorf("record %s: %w", next, err)
		}
		links = append(links, link{r, event})
	}
	c := &Chain{}
	for _, l := range slices.Backward(links) {
		if err := c.apply(l.record, l.event); err != nil {
			return nil, fmt.Errorf("record %s: %w", l.SHA256, err)
		}
	}
	return c, c.estrange(snapshot.Lost)
}

// estrange marks the attempts as imported. None is running here, whatever its supervisor does.
func (c *Chain) estrange(lost []string) error {
	for _, handle := range lost {
		if c.whileRunning(handle, func(a *Attempt) { a.State = Lost }) != nil {
			return fmt.Errorf("%q is said to be lost, and is no attempt without an end", handle)
		}
	}
	for _, a := range c.Attempts {
		if a.Imported = true; a.State == Running {
			a.State = Unfinished
		}
	}
	return nil
}

// Snapshot is the chain as it stands. It must have a record.
func (c *Chain) Snapshot() Snapshot {
	snapshot := Snapshot{Head: c.newest}
	for _, a := range c.Attempts {
		if a.State == Lost {
			snapshot.Lost = append(snapshot.Lost, a.Attempt)
		}
	}
	return snapshot
}

// News is the import of whatever these snapshots of the same subject add, or nil if that is nothing.
// One that another continues adds nothing, so the order in which snapshots come does not matter.
func (c *Chain) News(offered []*Chain) *Import {
	continued, held := map[string]bool{}, map[string]*Foreign{}
	mark := func(digests []string) {
		for _, digest := range digests {
			continued[digest] = true
		}
	}
	mark(c.Digests)
	for _, f := range c.Imports {
		held[f.Head] = f
		mark(f.Chain.Digests[:f.Chain.Length-1])
	}
	lost := map[string][]string{}
	for _, other := range offered {
		mark(other.Digests[:other.Length-1])
		if len(other.Attempts) > 0 {
			lost[other.newest] = append(lost[other.newest], other.Snapshot().Lost...)
		}
	}
	var news Import
	for _, head := range slices.Sorted(maps.Keys(lost)) {
		old := held[head]
		if old != nil {
			lost[head] = append(lost[head], old.Lost...)
		}
		snapshot := Snapshot{Head: head, Lost: slices.Compact(slices.Sorted(slices.Values(lost[head])))}
		if !continued[head] && (old == nil || old.Partial || len(snapshot.Lost) > len(old.Lost)) {
			news.Add = append(news.Add, snapshot)
		}
	}
	for _, f := range c.Imports {
		if continued[f.Head] {
			news.Drop = append(news.Drop, f.Head)
		}
	}
	if len(news.Add) == 0 {
		return nil
	}
	return &news
}

// Origins are the chain itself, and then each imported one. Their attempts have no order between them.
func (c *Chain) Origins() []*Chain {
	origins := []*Chain{c}
	for _, f := range c.Imports {
		origins = append(origins, f.Chain)
	}
	return origins
}

// Partial reports whether an import into this chain was cut short, or is still at work.
func (c *Chain) Partial() bool {
	return slices.ContainsFunc(c.Imports, func(f *Foreign) bool { return f.Partial })
}

// Voices are the attempts by which the origins speak of a declaration, or of any if it is empty. An
// origin speaks by its last attempt under the declaration, unless that passed and is not its latest.
// It also speaks by each unfinished attempt, as a running one blocks whatever it is declared to be.
func (c *Chain) Voices(declaration string) (voices []*Attempt) {
	for _, origin := range c.Origins() {
		var last *Attempt
		for _, a := range origin.Attempts {
			if a.State == Unfinished {
				voices = append(voices, a)
			}
			if declaration == "" || a.Declaration == declaration {
				last = a
			}
		}
		if last != nil && last.State != Unfinished && (last.State != Passed || last == origin.Latest()) {
			voices = append(voices, last)
		}
	}
	return voices
}

// Everywhere lists the attempts of all origins, this chain's first. What forks share is listed once.
func (c *Chain) Everywhere() (all []*Attempt) {
	seen := map[[3]string]bool{}
	for _, origin := range c.Origins() {
		for _, a := range origin.Attempts {
			if key := [3]string{a.Attempt, string(a.State), a.EndDigest()}; !seen[key] {
				seen[key], all = true, append(all, a)
			}
		}
	}
	return all
}
