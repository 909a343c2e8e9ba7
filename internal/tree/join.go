package tree

import (
	"iter"
	"slices"
	"strings"
)

// join walks two lists that are sorted by path, and pairs the items that have
// the same one. An item with no partner is paired with nil.
func join[A, B any](as []A, bs []B, pathA func(*A) string, pathB func(*B) string) iter.Seq2[*A, *B] {
	return func(yield func(*A, *B) bool) {
		for i, j := 0, 0; i < len(as) || j < len(bs); {
			var order int
			switch {
			case i == len(as):
				order = 1
			case j == len(bs):
				order = -1
			default:
				order = strings.Compare(pathA(&as[i]), pathB(&bs[j]))
			}
			var a *A
			var b *B
			if order <= 0 {
				a = &as[i]
				i++
			}
			if order >= 0 {
				b = &bs[j]
				j++
			}
			if !yield(a, b) {
				return
			}
		}
	}
}

// sortedSet sorts paths in place and drops repeats. It returns nil for none.
func sortedSet(paths []string) []string {
	if len(paths) == 0 {
		return nil
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
