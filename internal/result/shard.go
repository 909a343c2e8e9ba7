package result

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxShards is far more machines than one check can use.
const MaxShards = 1000

// Shard says which part of a check a run is.
type Shard struct {
	// Index is from 1 to Of.
	Index int `json:"index"`
	Of    int `json:"of"`
	// Plan is the digest of all the check's work and of who does which piece.
	Plan string `json:"plan"`
	// Whole holds the ids that the shards give between them.
	Whole []string `json:"whole"`
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Of) }

func (s Shard) inRange() bool { return 1 <= s.Index && s.Index <= s.Of && s.Of <= MaxShards }

// ParseShard reads I/N.
func ParseShard(text string) (Shard, error) {
	var s Shard
	index, of, _ := strings.Cut(text, "/")
	// What does not parse is not written back the same.
	s.Index, _ = strconv.Atoi(index)
	s.Of, _ = strconv.Atoi(of)
	if s.String() != text || !s.inRange() {
		return Shard{}, fmt.Errorf("the shard %q must be I/N, with I from 1 to N, and N at most %d", text, MaxShards)
	}
	return s, nil
}

// PartID names one shard's part of a result. No claim can cite it.
func PartID(id string, shard int) string { return id + "#" + strconv.Itoa(shard) }

// WholeID is the inverse of PartID, and leaves any other id as it is.
func WholeID(id string) string {
	if kind, _, _ := SplitID(id); kind.Generated() {
		id, _, _ = strings.Cut(id, "#")
	}
	return id
}
