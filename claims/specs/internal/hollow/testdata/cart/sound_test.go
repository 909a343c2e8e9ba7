package cart_test

import (
	"fmt"
	"log"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/surety/surety/claims/specs/internal/hollow/testdata/cart"
	"github.com/surety/surety/claims/specs/internal/hollow/testdata/check"
)

// Each test here can fail.

func TestOneOfTwo(t *testing.T) {
	assert.True(t, true)
	check.Equal(t, cart.Sum(1), 1)
}

func TestOtherArguments(t *testing.T) { assert.Equal(t, cart.Sum(1, 2), cart.Sum(2, 1)) }

func TestOtherLiterals(t *testing.T) {
	assert.Equal(t, cart.Cart{Items: []int{1, 2}}.Total(), cart.Cart{Items: []int{2, 1}}.Total())
}

func TestBeforeAndAfter(t *testing.T) {
	var c cart.Cart
	before := c.Total()
	c.Add(0)
	check.Equal(t, c.Total(), before)
}

func TestChangedAfterBoth(t *testing.T) {
	c := cart.Cart{Items: []int{1}}
	a, b := c.Copy(), c.Copy()
	c.Add(0)
	assert.Equal(t, a, b)
}

func TestInALoop(t *testing.T) {
	var c cart.Cart
	want := c.Total()
	for range 2 {
		assert.Equal(t, want, c.Total())
		c.Add(0)
	}
}

func TestOnePointer(t *testing.T) {
	if cart.New() != cart.New() {
		t.Fatal()
	}
}

func TestNotANumber(t *testing.T) {
	if mean := cart.Mean(); mean != mean {
		t.Fatal()
	}
}

func TestConstantOfTheCode(t *testing.T) {
	const limit = cart.Limit
	assert.Equal(t, 10, limit)
}

func TestSetInAClosure(t *testing.T) {
	called := false
	func() { called = cart.Sum() == 0 }()
	assert.True(t, called)
}

type counter struct{ n int }

func (c *counter) add() { c.n += cart.Sum() }

func TestChangedByAMethod(t *testing.T) {
	c := counter{n: 0}
	c.add()
	assert.Equal(t, 0, c.n)
}

func TestChangedBehindAPointer(t *testing.T) {
	c := &counter{n: 0}
	c.add()
	assert.Equal(t, 0, c.n)
}

func TestEmptyLength(t *testing.T) { assert.False(t, len(cart.New().Copy()) > 0) }

func TestAFileExists(t *testing.T) { assert.FileExists(t, "cart.go") }

func must(ok bool) {
	if !ok {
		panic("wrong")
	}
}

func TestPanics(*testing.T) { must(cart.Sum() == 0) }

func TestExits(*testing.T) {
	if cart.Sum() != 0 {
		log.Fatal("wrong")
	}
}

func TestExpectsAPanic(t *testing.T) {
	defer func() { _ = recover() }()
	cart.New().Copy()[0]++
	t.Fatal("no panic")
}

func TestPanicsAgain(*testing.T) {
	defer func() {
		if r := recover(); r != nil {
			panic(r)
		}
	}()
	must(cart.Sum() == 0)
}

func hide(v any) { reflect.ValueOf(v).MethodByName("Fail") }

func TestHandsItselfOn(t *testing.T) { hide(t) }

func TestMethodValue(t *testing.T) {
	if report := t.Error; cart.Sum() != 0 {
		report()
	}
}

func deepen(t *testing.T, n int) {
	if n > 2 {
		t.Fatal()
	}
	if cart.Sum() != 0 {
		deepen(t, n+1)
	}
}

func TestRecurs(t *testing.T) { deepen(t, 0) }

func TestJumps(t *testing.T) {
	if cart.Sum() != 0 {
		goto wrong
	}
	return
wrong:
	t.Fatal()
}

func Example() {
	fmt.Println(cart.Sum())
	// Output: 0
}
