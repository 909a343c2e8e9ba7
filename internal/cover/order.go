package cover

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/surety/surety/internal/value"
)

// What a path is the first to show, most telling first.
const (
	newAtom  = iota // a label, or an action with one part of a variable's value
	newValue        // a label with a variable's whole value
	nothingNew
)

// putNewsFirst orders the paths so that wrong code tends to fail early. Paths are built next to their
// like, so they are shuffled first: then each stretch of the rest is a fair sample too.
func (p *Paths) putNewsFirst() {
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(p.All), func(i, j int) { p.All[i], p.All[j] = p.All[j], p.All[i] })
	n := news{
		Paths: p, taken: make([]bool, len(p.Transitions)), labels: make([]bool, len(p.Labels)),
		values: map[[3]int32]bool{}, split: map[shown]bool{}, atoms: map[shown]bool{},
	}
	var ranked [nothingNew + 1][]Path
	for _, path := range p.All {
		rank := nothingNew
		for _, t := range path {
			rank = min(rank, n.add(t))
		}
		ranked[rank] = append(ranked[rank], path)
	}
	p.All = slices.Concat(ranked[:]...)
}

// news remembers what has been shown.
type news struct {
	*Paths
	taken, labels []bool
	// values is keyed by label, variable and value.
	values map[[3]int32]bool
	// split holds the values whose atoms are in atoms.
	split, atoms map[shown]bool
}

// shown is an action with a variable's value, or with an atom of it.
type shown struct {
	action, atom    string
	variable, value int32
}

func (n *news) add(transition int32) int {
	if n.taken[transition] {
		return nothingNew
	}
	n.taken[transition] = true
	t, rank := n.Transitions[transition], nothingNew
	if !n.labels[t.Label] {
		n.labels[t.Label], rank = true, newAtom
	}
	for i, v := range n.Row(t.To) {
		if !insert(n.values, [3]int32{t.Label, int32(i), v}) {
			continue
		}
		rank = min(rank, newValue)
		action := n.Labels[t.Label].Action
		if !insert(n.split, shown{action: action, variable: int32(i), value: v}) {
			continue
		}
		eachAtom(n.Values[v], "", func(atom string) {
			if insert(n.atoms, shown{action: action, variable: int32(i), atom: atom}) {
				rank = newAtom
			}
		})
	}
	return rank
}

// insert reports whether the key is new.
func insert[K comparable](set map[K]bool, key K) bool {
	if set[key] {
		return false
	}
	set[key] = true
	return true
}

// eachAtom names each scalar in v and each collection's size, with the fields and keys that lead there.
func eachAtom(v value.Value, at string, show func(string)) {
	switch value.KindOf(v) {
	case value.KindRecord:
		for _, f := range value.Fields(v) {
			eachAtom(f.Value, at+"."+f.Name, show)
		}
	case value.KindMap:
		for _, e := range value.Entries(v) {
			eachAtom(e.Value, at+"."+e.Key.String(), show)
		}
	case value.KindList, value.KindTuple, value.KindSet:
		show(at + "#" + strconv.Itoa(len(value.Items(v))))
		for _, item := range value.Items(v) {
			eachAtom(item, at+"[]", show)
		}
	default:
		show(at + "=" + v.String())
	}
}
