package store

import "math/big"

// An integer is held in its word whenever it fits, so that each integer has one word.
const smallLimit = 1 << 30

// Int returns an integer.
func (s *Store) Int(n int64) Word {
	if -smallLimit <= n && n < smallLimit {
		return small(int(n))
	}
	return s.BigInt(big.NewInt(n))
}

// BigInt returns an integer of up to [MaxBits] bits.
func (s *Store) BigInt(n *big.Int) Word {
	if n.IsInt64() && -smallLimit <= n.Int64() && n.Int64() < smallLimit {
		return small(int(n.Int64()))
	}
	if n.BitLen() > MaxBits {
		overflow()
	}
	return s.intern(kindInt, appendBytes([]Word{small(n.Sign())}, n.Bytes()))
}

func overflow() { Fail("overflow: an integer has more than %d bits", MaxBits) }

func (s *Store) big(w Word) *big.Int {
	if w.isInt() {
		return big.NewInt(int64(w.small()))
	}
	items := s.items(w, kindInt)
	n := new(big.Int).SetBytes(bytesOf(items[1:]))
	if items[0].small() < 0 {
		n.Neg(n)
	}
	return n
}

// clamp returns an integer that is used as an index or a count, cut to a size that no list has.
func (s *Store) clamp(w Word) int {
	if w.isInt() {
		return w.small()
	}
	return s.big(w).Sign() * smallLimit
}

func (s *Store) wide(op func(z, a, b *big.Int) *big.Int, a, b Word) Word {
	return s.BigInt(op(new(big.Int), s.big(a), s.big(b)))
}

// Add is a + b.
func (x *Worker) Add(a, b Word) Word {
	if (a & b).isInt() {
		return x.Int(int64(a.small() + b.small()))
	}
	return x.wide((*big.Int).Add, a, b)
}

// Sub is a - b.
func (x *Worker) Sub(a, b Word) Word {
	if (a & b).isInt() {
		return x.Int(int64(a.small() - b.small()))
	}
	return x.wide((*big.Int).Sub, a, b)
}

// Neg is -a.
func (x *Worker) Neg(a Word) Word { return x.Sub(small(0), a) }

// Mul is a * b.
func (x *Worker) Mul(a, b Word) Word {
	if (a & b).isInt() {
		return x.Int(int64(a.small()) * int64(b.small()))
	}
	return x.wide((*big.Int).Mul, a, b)
}

// Div is a / b, rounded towards zero.
func (x *Worker) Div(a, b Word) Word {
	if b == small(0) {
		Fail("division by zero")
	}
	if (a & b).isInt() {
		return x.Int(int64(a.small() / b.small()))
	}
	return x.wide((*big.Int).Quo, a, b)
}

// Mod is a % b, with the sign of a.
func (x *Worker) Mod(a, b Word) Word {
	if b == small(0) {
		Fail("division by zero")
	}
	if (a & b).isInt() {
		return small(a.small() % b.small())
	}
	return x.wide((*big.Int).Rem, a, b)
}

// Pow is a ^ b.
func (x *Worker) Pow(a, b Word) Word {
	base, exponent := x.big(a), x.big(b)
	switch {
	case exponent.Sign() < 0:
		Fail("a power with a negative exponent is undefined")
	case exponent.Sign() == 0 && base.Sign() == 0:
		Fail("0^0 is undefined")
	case int64(base.BitLen()-1)*int64(x.clamp(b)) > MaxBits:
		overflow()
	}
	return x.BigInt(base.Exp(base, exponent, nil))
}

// Less is a < b.
func (s *Store) Less(a, b Word) bool {
	if (a & b).isInt() {
		return int32(a) < int32(b)
	}
	return s.big(a).Cmp(s.big(b)) < 0
}
