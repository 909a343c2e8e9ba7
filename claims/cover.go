package claims

import (
	"github.com/surety/surety/internal/config"
	"github.com/surety/surety/internal/result"
)

// coverLacks names a replay that falls short of a claim's fullCover, or returns "".
func coverLacks(claim config.Claim, needs []string, results map[string]result.Result) string {
	for _, id := range needs {
		r := results[id]
		whole := r.Counts["transitions"] > 0 && r.Counts["replayed"] == r.Counts["transitions"]
		if kind, _, _ := result.SplitID(id); claim.FullCover && kind == result.KindReplay && !whole {
			return "it requires a full cover, and " + id + " replayed only samples"
		}
	}
	return ""
}
