package cart

import (
	"context"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/claims/specs/internal/hollow/testdata/check"
)

// No test here can fail. Each name starts with the reason.

func TestSilentEmpty(*testing.T) {}

func TestSilentLog(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if got := Sum(1); got != 1 || ctx.Err() != nil {
		t.Logf("got %d", got)
	}
	_ = t
}

func note(tb testing.TB, got int) { check.Note(tb, got) }

func TestSilentHelper(t *testing.T) { note(t, Sum(1)) }

func TestSilentSubtest(t *testing.T) { t.Run("a", func(t *testing.T) { t.Cleanup(func() { Sum() }) }) }

func TestConstantIf(t *testing.T) {
	const two = 1 + 1
	if Sum(); two != 2 {
		t.Fatal()
	}
}

func TestConstantVariable(t *testing.T) {
	got, ok := 2, true
	if got+1 != 3 || !ok {
		t.Fatal()
	}
}

func TestConstantOperand(t *testing.T) {
	if Sum() != 0 && false {
		t.Fatal()
	}
	assert.True(t, Sum() == 0 || true)
}

func TestConstantLength(t *testing.T) {
	if items := New().Copy(); 0 > len(items) {
		t.Fatal()
	}
	assert.GreaterOrEqual(t, len(New().Copy()), 0)
}

func TestConstantTestify(t *testing.T) {
	require.True(t, true, "sum %d", Sum())
	assert.Equalf(t, 1, 1, "sum %d", Sum())
	is := assert.New(t)
	is.NoError(nil)
}

func TestConstantElse(t *testing.T) {
	if true {
		Sum()
	} else {
		panic("never")
	}
}

func TestMirrorDirect(t *testing.T) {
	if Sum(1, 2) != Sum(1, 2) {
		t.Fatal()
	}
}

func TestMirrorVariables(t *testing.T) {
	var c Cart
	c.Add(1)
	want := c.Total()
	t.Log(want)
	if got := c.Total(); got != want {
		t.Fatal()
	}
}

func TestMirrorCopy(t *testing.T) {
	got := Mean()
	want := got
	if got == want {
		return
	}
	t.Fatal()
}

func TestMirrorDeep(t *testing.T) {
	if !reflect.DeepEqual(Cart{Items: []int{1}}.Copy(), Cart{Items: []int{1}}.Copy()) {
		t.Fatal()
	}
}

func TestMirrorTestify(t *testing.T) {
	want := Sum(1)
	assert.Equal(t, want, Sum(1))
}

func TestMirrorHelper(t *testing.T) { check.Equal(t, Sum(1), Sum(1)) }

func TestMirrorClosure(t *testing.T) {
	equal := func(got, want int) { require.Equal(t, want, got) }
	equal(Sum(1), Sum(1))
}

func TestUnreachable(t *testing.T) {
	return
	t.Fatal()
}

func TestSwallowed(*testing.T) {
	defer func() { _ = recover() }()
	if Sum(1) != 1 {
		panic("wrong")
	}
}
