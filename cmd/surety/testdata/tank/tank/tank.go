// Package tank is the production code of the fixture.
package tank

const capacity = 3

// Tank holds up to its capacity.
type Tank struct{ Level int }

// Fill adds n, unless that would overflow the tank.
func (t *Tank) Fill(n int) {
	if t.Level+n > capacity {
		return
	}
	t.Level += n
}

// Drain empties the tank.
func (t *Tank) Drain() { t.Level = 0 }
