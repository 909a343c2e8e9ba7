package quint

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
)

// A branch that is wrongly passed over would make an enabled call look disabled.
func TestMovesByActionAreAllTheTransitions(t *testing.T) {
	m, err := Open(t.Context(), "testdata", config.Model{Name: "lease", File: "lease.qnt"}, config.Bounds{Main: "lease_small"}, "")
	require.NoError(t, err)
	s, err := m.Stepper()
	require.NoError(t, err)
	initial, err := s.Initial()
	require.NoError(t, err)
	require.Len(t, initial, 1)

	queue, seen, transitions := []State{initial[0].To}, map[State]bool{initial[0].To: true}, 0
	for ; len(queue) > 0; queue = queue[1:] {
		for _, action := range m.Actions() {
			moves, err := s.Moves(queue[0], action)
			require.NoError(t, err)
			for _, move := range moves {
				if transitions++; !seen[move.To] {
					queue, seen[move.To] = append(queue, move.To), true
				}
			}
		}
	}
	require.Equal(t, 8268, transitions)
}
