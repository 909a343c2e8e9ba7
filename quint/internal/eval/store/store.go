package store

import (
	"slices"
	"sync"
	"sync/atomic"
)

const (
	pageBits   = 12
	maxObjects = 1 << 27
	slabWords  = 1 << 14
)

type object struct {
	items  []Word
	normal atomic.Uint32 // the normal form of a lazy value, once it is known
	kind   kind
}

// Store holds values for as long as it lives. It is safe for concurrent use, and only adding a new
// value takes a lock.
type Store struct {
	// An object is complete before index or any goroutine has its word, so reading needs no lock.
	pages [maxObjects >> pageBits]*[1 << pageBits]object
	// index is an open-addressed table, at most half full, of hash<<32 | word.
	index atomic.Pointer[[]atomic.Uint64]

	// A variant is the record {tag, value}, as it is in traces.
	variantFields Word

	mu    sync.Mutex
	count int
	slab  []Word
}

// New returns an empty store.
func New() *Store {
	s := &Store{count: 1}
	index := make([]atomic.Uint64, 1<<10)
	s.index.Store(&index)
	// In the order of the constants that name them.
	s.intern(kindBool, []Word{small(0)})
	s.intern(kindBool, []Word{small(1)})
	s.intern(kindSet, nil)
	s.intern(kindInts, nil)
	s.intern(kindNats, nil)
	s.variantFields = s.intern(kindSet, []Word{s.Str("tag"), s.Str("value")})
	return s
}

func (s *Store) object(w Word) *object {
	return &s.pages[w>>(2+pageBits)%Word(len(s.pages))][w>>2%(1<<pageBits)]
}

func (s *Store) kind(w Word) kind {
	if w.isInt() {
		return kindInt
	}
	return s.object(w).kind
}

// items returns the items of w, which must be of kind k.
func (s *Store) items(w Word, k kind) []Word {
	if !w.isInt() {
		if o := s.object(w); o.kind == k {
			return o.items
		}
	}
	panic(Fault("expected " + kindNames[k]))
}

// intern returns the word of an object. It keeps no reference to items.
func (s *Store) intern(k kind, items []Word) Word {
	hash := uint32(Hash(items)) + uint32(k)
	if w, _ := s.find(*s.index.Load(), hash, k, items); w != 0 {
		return w
	}
	return s.add(hash, k, items)
}

// find returns the word of an object, or else the free cell where it belongs.
func (s *Store) find(index []atomic.Uint64, hash uint32, k kind, items []Word) (Word, *atomic.Uint64) {
	mask := uint32(len(index) - 1)
	for i := hash; ; i++ {
		cell := &index[i&mask]
		entry := cell.Load()
		if entry == 0 {
			return 0, cell
		}
		if uint32(entry>>32) == hash {
			if o := s.object(Word(entry)); o.kind == k && slices.Equal(o.items, items) {
				return Word(entry), nil
			}
		}
	}
}

func (s *Store) add(hash uint32, k kind, items []Word) Word {
	if k != kindStr && len(items) > MaxElements+1 {
		Fail("a collection has more than %d elements", MaxElements)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	index := *s.index.Load()
	w, cell := s.find(index, hash, k, items)
	if w != 0 {
		return w
	}
	if s.count == maxObjects {
		Fail("the model has built more than %d distinct values", maxObjects)
	}
	if page := &s.pages[s.count>>pageBits]; *page == nil {
		*page = new([1 << pageBits]object)
	}
	w = Word(s.count) << 2
	if k > kindSet || slices.ContainsFunc(items, Word.lazy) {
		w |= lazyBit
	}
	o := s.object(w)
	o.kind, o.items = k, s.keep(items)
	cell.Store(uint64(hash)<<32 | uint64(w))
	if s.count++; 2*s.count > len(index) {
		s.grow(index)
	}
	return w
}

// keep copies items into memory that is allocated in bulk.
func (s *Store) keep(items []Word) []Word {
	n := len(items)
	if n > slabWords/16 {
		return slices.Clip(slices.Clone(items))
	}
	if n > len(s.slab) {
		s.slab = make([]Word, slabWords)
	}
	kept := s.slab[:n:n]
	s.slab = s.slab[n:]
	copy(kept, items)
	return kept
}

// grow doubles the index. A reader that misses a value in the old one looks again under the lock.
func (s *Store) grow(old []atomic.Uint64) {
	index := make([]atomic.Uint64, 2*len(old))
	mask := uint32(len(index) - 1)
	for i := range old {
		if entry := old[i].Load(); entry != 0 {
			j := uint32(entry >> 32)
			for index[j&mask].Load() != 0 {
				j++
			}
			index[j&mask].Store(entry)
		}
	}
	s.index.Store(&index)
}

// Worker is one goroutine's access to a store, with scratch space for the operators that build values.
type Worker struct {
	*Store
	buf []Word
}

// build interns the concatenation of parts.
func (x *Worker) build(k kind, parts ...[]Word) Word {
	buf := x.buf[:0]
	for _, part := range parts {
		buf = append(buf, part...)
	}
	x.buf = buf
	return x.intern(k, buf)
}

// replace interns items with the one at i replaced.
func (x *Worker) replace(k kind, items []Word, i int, w Word) Word {
	x.buf = append(x.buf[:0], items...)
	x.buf[i] = w
	return x.intern(k, x.buf)
}
