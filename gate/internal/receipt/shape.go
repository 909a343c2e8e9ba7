package receipt

import (
	"path"
	"regexp"
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"github.com/surety/surety/gate/internal/reason"
)

// A shape returns a code for each way in which valid JSON at a schema path departs from it.
type shape func(value gjson.Result, at string) []reason.Code

type field struct {
	name  string
	shape shape
}

func leaf(fits func(gjson.Result) bool) shape {
	return func(value gjson.Result, at string) []reason.Code {
		if fits(value) {
			return nil
		}
		return []reason.Code{reason.SchemaInvalid + reason.Code(at)}
	}
}

var (
	nothing = leaf(func(gjson.Result) bool { return false })
	null    = leaf(func(v gjson.Result) bool { return v.Type == gjson.Null })
	boolean = leaf(gjson.Result.IsBool)
	anyText = text(func(string) bool { return true })
)

func text(fits func(string) bool) shape {
	return leaf(func(v gjson.Result) bool { return v.Type == gjson.String && fits(v.Str) })
}

func matching(pattern string) shape {
	return text(regexp.MustCompile("^(" + pattern + ")$").MatchString)
}

func oneOf[T ~string](allowed ...T) shape {
	return text(func(s string) bool { return slices.Contains(allowed, T(s)) })
}

// integer reads the digits themselves, so that 0.0, -0 and "0" are not zero.
func integer(least, most uint64) shape {
	return leaf(func(v gjson.Result) bool {
		n, err := strconv.ParseUint(v.Raw, 10, 64)
		return err == nil && least <= n && n <= most
	})
}

func number(most float64) shape {
	return leaf(func(v gjson.Result) bool { return v.Type == gjson.Number && 0 <= v.Num && v.Num <= most })
}

func orNull(s shape) shape {
	return func(value gjson.Result, at string) []reason.Code {
		if value.Type == gjson.Null {
			return nil
		}
		return s(value, at)
	}
}

// list reports a wrong item at the list's own path.
func list(least int, item shape) shape {
	return leaf(func(v gjson.Result) bool {
		items := v.Array()
		wrong := func(i gjson.Result) bool { return item(i, ".") != nil }
		return v.IsArray() && len(items) >= least && !slices.ContainsFunc(items, wrong)
	})
}

// object is closed: it has all of its fields and no others.
func object(fields ...field) shape {
	return func(value gjson.Result, at string) []reason.Code {
		if !value.IsObject() {
			return nothing(value, at)
		}
		var codes []reason.Code
		members := value.Map()
		for _, f := range fields {
			member, present := members[f.name]
			if below := path.Join(at, f.name); present {
				codes = append(codes, f.shape(member, below)...)
			} else {
				codes = append(codes, reason.SchemaMissing+reason.Code(below))
			}
			delete(members, f.name)
		}
		if len(members) > 0 {
			codes = append(codes, reason.SchemaUnknownField+reason.Code(at))
		}
		return codes
	}
}
