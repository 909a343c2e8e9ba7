package config

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/surety/surety/internal/digest"
)

// Keys gives each key of a loaded check, but `informational`, a value that is equal wherever the
// key means the same. It goes by the struct's tags, so that no later key can be forgotten.
func (c Check) Keys() map[string]string {
	keys := map[string]string{}
	for field, value := range reflect.ValueOf(c).Fields() {
		if key, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); key != "" && key != "informational" {
			keys[key] = meaning(value)
		}
	}
	return keys
}

// meaning takes a list as a set, unless it is the words of a command.
func meaning(v reflect.Value) string {
	var parts []string
	switch v.Kind() {
	case reflect.String:
		return v.String()
	case reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case reflect.Pointer:
		if v.IsNil() {
			return ""
		}
		return meaning(v.Elem())
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.Type != reflect.TypeFor[Pos]() {
				parts = append(parts, meaning(value))
			}
		}
	case reflect.Map:
		for name, value := range v.Seq2() {
			parts = append(parts, digest.Of(meaning(name), meaning(value)))
		}
		slices.Sort(parts)
	case reflect.Slice:
		for _, item := range v.Seq2() {
			parts = append(parts, meaning(item))
		}
		if v.Type() != reflect.TypeFor[[]Word]() {
			slices.Sort(parts)
		}
	default:
		return strconv.FormatInt(v.Int(), 10)
	}
	return digest.Of(parts...)
}

// SpelledAs is c with its lists in the order of another config, in each check whose keys mean the
// same there. That order is part of the declaration by which an attempt is known.
func (c *Config) SpelledAs(other *Config) *Config {
	respelled := *c
	respelled.Checks = slices.Clone(c.Checks)
	for i, own := range c.Checks {
		for _, check := range other.Checks {
			if check.Label == own.Label && maps.Equal(check.Keys(), own.Keys()) {
				check.Pos, check.Informational = own.Pos, own.Informational
				respelled.Checks[i] = check
			}
		}
	}
	return &respelled
}
