// Package gate records checks, keeps every attempt, and decides ready or blocked.
//
//	verdict, err := gate.Project{}.Ready(ctx, gate.ReadyOptions{})
//	if err != nil || verdict.Outcome != "ready" {
//		// The checks are not known to have passed.
//	}
//
// Outcomes, states and reasons are the strings that the surety command prints. An empty one is
// never a pass.
package gate
