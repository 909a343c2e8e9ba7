// Package sets holds sets as sorted slices, the form in which they are stored and printed.
package sets

import (
	"cmp"
	"slices"
)

// Sorted returns each item of the lists once, in order, and changes none of them. It is nil for no items.
func Sorted[T cmp.Ordered](lists ...[]T) []T {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}
