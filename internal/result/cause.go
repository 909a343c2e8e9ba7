package result

// Causes groups the results of one outcome by what lies behind them, in the order of each group's
// first. Results have one cause if they show the same output, counterexample or diff or, with
// nothing to show, give the same reason.
func (r Run) Causes(outcome Outcome) [][]Result {
	type cause struct{ reason, detail string }
	var groups [][]Result
	index := map[cause]int{}
	for _, result := range r.Results {
		if result.Outcome != outcome {
			continue
		}
		key := cause{detail: result.Detail}
		if key.detail == "" {
			key.reason = result.Reason
		}
		if _, seen := index[key]; !seen {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], result)
	}
	return groups
}
