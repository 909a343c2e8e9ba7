package guide

import (
	"index/suffixarray"
	"slices"
	"sort"
)

// Document is a text that claims may quote. It is not safe for concurrent use.
type Document struct {
	// Guidelines are in the document's order, and do not overlap.
	Guidelines []Guideline
	Faults     []Fault

	normal string
	// index keeps the cost of a quote from growing with the document.
	index *suffixarray.Index
}

// Plain is a document that is no guide.
func Plain(source []byte) *Document { return &Document{normal: Normalize(string(source))} }

// Find reports whether a quote stands in the document, white space aside, and gives the
// index of each guideline that it overlaps anywhere.
func (d *Document) Find(quote string) (guidelines []int, found bool) {
	if d.index == nil {
		d.index = suffixarray.New([]byte(d.normal))
	}
	quote = Normalize(quote)
	places := d.index.Lookup([]byte(quote), -1)
	for _, at := range places {
		i := sort.Search(len(d.Guidelines), func(i int) bool { return d.Guidelines[i].end > at })
		for ; i < len(d.Guidelines) && d.Guidelines[i].start < at+len(quote); i++ {
			guidelines = append(guidelines, i)
		}
	}
	slices.Sort(guidelines)
	return slices.Compact(guidelines), len(places) > 0
}
