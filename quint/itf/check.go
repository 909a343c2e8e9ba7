package itf

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

func checkNames(declared []string) error {
	sorted := slices.Sorted(slices.Values(declared))
	for i, name := range sorted {
		if name == "" || strings.HasPrefix(name, "#") {
			return fmt.Errorf("%.100q cannot name a variable", name)
		}
		if i > 0 && name == sorted[i-1] {
			return fmt.Errorf("the variable %.100q is declared twice", name)
		}
	}
	return nil
}

func checkAssigned(declared []string, vars map[string]Value) error {
	for _, name := range declared {
		if _, ok := vars[name]; !ok {
			return fmt.Errorf("the variable %.100q is not assigned", name)
		}
	}
	if len(vars) == len(declared) {
		return nil
	}
	extra := maps.Clone(vars)
	for _, name := range declared {
		delete(extra, name)
	}
	return fmt.Errorf("the variable %.100q is not declared", slices.Min(slices.Collect(maps.Keys(extra))))
}

// checkIsRun refuses a well-formed trace that is not one run of a model.
func (t *Trace) checkIsRun() error {
	if len(t.States) == 0 {
		return errors.New("the trace has no states")
	}
	for i, s := range t.States {
		if i > 0 && s.Action == "init" {
			return fmt.Errorf("state %d comes from init, so the trace is not one run", i)
		}
	}
	return nil
}
