package sets_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/internal/sets"
)

func TestSortedLeavesItsListsAlone(t *testing.T) {
	list := []int{3, 1, 3}
	assert.Equal(t, []int{1, 3}, sets.Sorted(list))
	assert.Equal(t, []int{1, 2, 3}, sets.Sorted(list, nil, []int{2, 1}))
	assert.Equal(t, []int{3, 1, 3}, list)
	assert.Nil(t, sets.Sorted([]int{}, nil))
}
