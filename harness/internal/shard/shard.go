// Package shard divides a check's work among machines. It is pure: shards that never meet come to
// one division, because it follows from the config and the sources alone.
package shard

import (
	"maps"
	"slices"
	"strconv"

	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/result"
)

// Work is a whole check.
type Work struct {
	Config *config.Config
	// Run holds the options, and the plan of the check as one machine would run it.
	Run result.Run
	// Mutants holds the ids of each planned package's generated mutants, by its name.
	Mutants map[string][]string
}

// Share is one shard's work. The zero value is all of it.
type Share struct {
	Shard   *result.Shard
	Planned []string
	// Parts holds, by package, this shard's mutants of each package that it shares with others.
	Parts map[string]Part

	owners map[string]int
}

// Part is some of a package's generated mutants.
type Part struct {
	IDs []string
	// Of counts the mutants of all parts.
	Of int
}

// ModelKey names the search of a model, which may give results that no plan can name.
func ModelKey(m config.Model) string { return result.ID(result.KindModel, m.Name) }

// ApalacheKey names Apalache's checks of a model, which may too.
func ApalacheKey(m config.Model) string { return result.ID(result.KindApalache, m.Name) }

// Owns reports whether the work of that name falls to this shard.
func (s Share) Owns(key string) bool {
	owner, known := s.owners[key]
	return s.Shard == nil || known && owner+1 == s.Shard.Index
}

// Take returns the share of the shard with that index, from 1.
func Take(work Work, index, of int) Share {
	w := weigh(work)
	s := Share{owners: split(w.groups, of), Parts: map[string]Part{}}
	sum := digest.New()
	sum.Add(work.Run.Planned...)
	for _, key := range slices.Sorted(maps.Keys(s.owners)) {
		sum.Add(key, strconv.Itoa(s.owners[key]))
	}
	s.Shard = &result.Shard{Index: index, Of: of, Plan: sum.Sum(), Whole: work.Run.Planned}
	for _, id := range work.Run.Planned {
		if key, undivided := w.keys[id]; undivided {
			if s.Owns(key) {
				s.Planned = append(s.Planned, id)
			}
			continue
		}
		_, name, _ := result.SplitID(id)
		all := work.Mutants[name]
		switch own := slices.DeleteFunc(slices.Clone(all), func(mutant string) bool { return !s.Owns(mutant) }); len(own) {
		case 0:
		case len(all):
			s.Planned = append(s.Planned, id)
		default:
			s.Planned, s.Parts[name] = append(s.Planned, result.PartID(id, index)), Part{own, len(all)}
		}
	}
	return s
}
