package shard

import (
	"cmp"
	"slices"
)

// piece is work that cannot be divided.
type piece struct {
	key    string
	weight int
}

// group is pieces that share a setup, which each shard that gets any of them has to pay for.
type group struct {
	setup  int
	pieces []piece
}

func (g *group) weight() int {
	sum := g.setup
	for _, p := range g.pieces {
		sum += p.weight
	}
	return sum
}

// grain is the least that a shard must take on to be rid of the group's heaviest piece.
func (g *group) grain() int {
	return g.setup + slices.MaxFunc(g.pieces, func(a, b piece) int { return cmp.Compare(a.weight, b.weight) }).weight
}

// slackPercent is how far past its even share a shard may go to keep a group together.
const slackPercent = 5

// split gives each piece a shard, from 0. Coarse groups go first, so that fine ones fill the gaps. A
// group stays on one shard while that has room, and then goes on where its next piece ends soonest.
func split(groups []*group, shards int) map[string]int {
	groups = slices.DeleteFunc(slices.Clone(groups), func(g *group) bool { return len(g.pieces) == 0 })
	slices.SortStableFunc(groups, func(a, b *group) int { return cmp.Compare(b.grain(), a.grain()) })
	total := 0
	for _, g := range groups {
		total += g.weight()
	}
	room := total * (100 + slackPercent) / (100 * shards)
	owners, loads := map[string]int{}, make([]int, shards)
	for _, g := range groups {
		paid := make([]bool, shards)
		ready := func(shard int) int {
			if paid[shard] {
				return loads[shard]
			}
			return loads[shard] + g.setup
		}
		at := 0
		heaviestFirst := slices.SortedStableFunc(slices.Values(g.pieces), func(a, b piece) int { return cmp.Compare(b.weight, a.weight) })
		for i, p := range heaviestFirst {
			if i == 0 || loads[at]+p.weight > room {
				for shard := range shards {
					if ready(shard) < ready(at) {
						at = shard
					}
				}
			}
			owners[p.key], loads[at], paid[at] = at, ready(at)+p.weight, true
		}
	}
	return owners
}
