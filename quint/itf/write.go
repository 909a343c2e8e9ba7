package itf

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/surety/surety/internal/value"
)

// Write writes the trace as ITF, one state a line. Equal traces give equal
// bytes. Actions and picks, if there are any, go where Quint's --mbt puts them.
func (t *Trace) Write(to io.Writer) error {
	if err := t.checkIsRun(); err != nil {
		return err
	}
	declared, picks := t.Vars, map[string]bool{}
	mbt := false
	for i, s := range t.States {
		if err := checkAssigned(t.Vars, s.Vars); err != nil {
			return fmt.Errorf("state %d: %w", i, err)
		}
		mbt = mbt || s.Action != "" || len(s.Picks) > 0
		for name := range s.Picks {
			picks[name] = true
		}
	}
	if mbt {
		declared = slices.Concat(declared, []string{actionVar, picksVar})
	}
	if err := checkNames(declared); err != nil {
		return err
	}
	names := make([]Value, len(declared))
	for i, name := range declared {
		names[i] = value.Str(name)
	}
	header, err := value.List(names...).MarshalJSON()
	if err != nil {
		return err
	}

	w := bufio.NewWriter(to)
	fmt.Fprintf(w, `{"#meta":{"format":"ITF"},"vars":%s,"states":[`, header)
	pickNames, separator := slices.Collect(maps.Keys(picks)), ""
	for i, s := range t.States {
		members, err := s.record(mbt, pickNames).MarshalJSON()
		if err != nil {
			return fmt.Errorf("state %d: %w", i, err)
		}
		if members[0] = ','; len(declared) == 0 {
			members = members[1:]
		}
		fmt.Fprintf(w, "%s\n"+`{"#meta":{"index":%d}%s`, separator, i, members)
		separator = ","
	}
	fmt.Fprint(w, "\n]}\n")
	return w.Flush()
}

// record returns the state's members, all but #meta.
func (s State) record(mbt bool, pickNames []string) Value {
	fields := make([]value.Field, 0, len(s.Vars)+2)
	for name, v := range s.Vars {
		fields = append(fields, value.Field{Name: name, Value: v})
	}
	if !mbt {
		return value.Record(fields...)
	}
	picks := make([]value.Field, len(pickNames))
	for i, name := range pickNames {
		picks[i] = value.Field{Name: name, Value: none}
		if v, ok := s.Picks[name]; ok {
			picks[i].Value = value.Variant("Some", v)
		}
	}
	return value.Record(append(fields,
		value.Field{Name: actionVar, Value: value.Str(s.Action)},
		value.Field{Name: picksVar, Value: value.Record(picks...)})...)
}

var none = value.Variant("None", value.Tuple())
