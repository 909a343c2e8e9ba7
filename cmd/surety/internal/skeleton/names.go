package skeleton

import (
	"go/token"
	"go/types"
	"strconv"
	"strings"
	"unicode"
)

// Exported spells a name as an exported Go name: lease_store is LeaseStore.
func Exported(name string) string {
	var out []rune
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		letters := []rune(word)
		out = append(append(out, unicode.ToUpper(letters[0])), letters[1:]...)
	}
	if !token.IsExported(string(out)) {
		return "X" + string(out)
	}
	return string(out)
}

func unexported(name string) string {
	letters := []rune(Exported(name))
	letters[0] = unicode.ToLower(letters[0])
	return string(letters)
}

// scope hands out Go names that are free.
type scope map[string]bool

func (s scope) take(wanted string) string {
	name := wanted
	for n := 2; s[name] || token.IsKeyword(name) || types.Universe.Lookup(name) != nil; n++ {
		name = wanted + strconv.Itoa(n)
	}
	s[name] = true
	return name
}
