// Package graph holds every reachable state and transition of a model, apart from any evaluator.
package graph

import "github.com/surety/surety/internal/value"

// Graph is a model that was explored to its end. All of its numbering depends on the model alone.
type Graph struct {
	// Vars names the variables as Quint's traces do.
	Vars []string
	// Values holds each distinct value of a variable once.
	Values []value.Value
	// States has a row for each state, in breadth-first order: an index into Values for each of Vars.
	States []int32
	// Labels holds each distinct action and picks once.
	Labels []Label
	// Initial are the ways in which init can go.
	Initial []Edge
	// The transitions from state s are Edges[First[s]:First[s+1]].
	First []int32
	Edges []Edge
}

// Label is a step's action and picks, named as in the traces of `quint run --mbt`.
type Label struct {
	Action string
	Picks  map[string]value.Value
}

// Edge is a transition, less the state that it leaves.
type Edge struct{ Label, To int32 }
