package merge

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/surety/surety/internal/result"
)

// refusals names each source that cannot be part of one check with the others.
func refusals(sources []Source, current result.Input) error {
	var faults []error
	for _, s := range sources {
		if s.Shard == nil {
			faults = append(faults, fmt.Errorf("%s: is not a shard; its last check ran without --shard", s.Name))
		}
	}
	if len(faults) > 0 {
		return errors.Join(faults...)
	}
	model := sources[max(slices.IndexFunc(sources, func(s Source) bool { return s.Input == current }), 0)]
	var accepted []Source
	for _, s := range sources {
		objection := differs(s, model)
		for _, earlier := range accepted {
			if objection == "" {
				objection = clashes(s, earlier)
			}
		}
		if objection == "" {
			accepted = append(accepted, s)
		} else {
			faults = append(faults, fmt.Errorf("%s: shard %s %s", s.Name, s.Shard, objection))
		}
	}
	return errors.Join(faults...)
}

func differs(s, model Source) string {
	if s.Input.Tree != model.Input.Tree {
		return "is from another tree than " + model.Name
	}
	selection := func(s Source) string {
		return fmt.Sprintf("only %v, models %v, claims %v", s.Selection.Only, s.Selection.Models, s.Selection.Claims)
	}
	for _, aspect := range []struct{ name, is, want string }{
		{"config", s.Input.Config, model.Input.Config},
		{"profile", s.Profile, model.Profile},
		{"seed", s.Seed, model.Seed},
		{"multiplier", fmt.Sprint(s.Multiplier), fmt.Sprint(model.Multiplier)},
		{"selection", selection(s), selection(model)},
		{"number of shards", fmt.Sprint(s.Shard.Of), fmt.Sprint(model.Shard.Of)},
		{"division of the work", s.Shard.Plan, model.Shard.Plan},
	} {
		if aspect.is != aspect.want {
			return fmt.Sprintf("is from another plan than %s: its %s is %s, not %s", model.Name, aspect.name, aspect.is, aspect.want)
		}
	}
	if !slices.Equal(s.Shard.Whole, model.Shard.Whole) {
		return "is from another plan than " + model.Name + ": it lists other work"
	}
	return ""
}

func clashes(s, earlier Source) string {
	if s.Shard.Index == earlier.Shard.Index {
		return "is repeated: " + earlier.Name + " holds it too"
	}
	given := earlier.ByID()
	for _, r := range s.Results {
		if _, repeated := given[r.ID]; repeated {
			return fmt.Sprintf("repeats %s, which %s gave", r.ID, earlier.Name)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(s.Outside)) {
		if sum, shared := earlier.Outside[path]; shared && sum != s.Outside[path] {
			return fmt.Sprintf("is from another tree than %s: they differ in %s, which git does not track", earlier.Name, path)
		}
	}
	return ""
}
