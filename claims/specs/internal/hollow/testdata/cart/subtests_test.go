package cart

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

func sound(t *testing.T) { require.Zero(t, Sum()) }

func silent(*testing.T) { Sum() }

func TestNamed(t *testing.T) {
	require.NotNil(t, New())
	t.Run("[proof:cart:PROOF-1:RULE-1] is sound", sound)
	t.Run("[proof:cart:PROOF-2:RULE-1] a/b", func(t *testing.T) { t.Attr("proof", "cart:PROOF-2:RULE-1") })
	t.Run("twice", silent)
	t.Run("twice", sound)
	t.Run("outer", func(t *testing.T) {
		t.Run("sound", sound)
		t.Run("silent", silent)
	})
	verify := func() { require.Zero(t, Sum()) }
	t.Run("closure", func(*testing.T) { verify() })
}

func TestTables(t *testing.T) {
	rows := []struct {
		name  string
		check bool
	}{{"checked", true}, {name: "unchecked", check: false}}
	for _, row := range rows {
		t.Run("row "+row.name, func(t *testing.T) {
			if row.check {
				sound(t)
			}
		})
	}
	for name, run := range map[string]func(*testing.T){"sound": sound, "silent": silent} {
		t.Run(name, run)
	}
	for i := range 2 {
		t.Run(fmt.Sprintf("sound %d", i), sound)
		t.Run(fmt.Sprintf("silent %d", i), silent)
	}
}

func TestUnknownNames(t *testing.T) {
	t.Run(strconv.Itoa(1), silent)
	t.Run(strconv.Itoa(2), sound)
}

func prove(t *testing.T, name string, run func(*testing.T)) { t.Run("[proof] "+name, run) }

func TestThroughAHelper(t *testing.T) {
	prove(t, "sound", sound)
	prove(t, "silent", silent)
}
