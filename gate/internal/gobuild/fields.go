package gobuild

import (
	"maps"
	"slices"
	"strings"

	"github.com/surety/surety/gate/internal/outcome"
)

// The names of a build's fields. A variable's is Prefix and its name.
const (
	Prefix = "go:"
	// WholeField is unknown if Go gave no answer. It never has a value.
	WholeField = Prefix + "build"

	workField    = Prefix + "go.work"
	overlayField = Prefix + "overlay"
	vendorField  = Prefix + "vendor"
	modulePrefix = Prefix + "module:"
	filePrefix   = Prefix + "file:"
	// restField holds the files that are past the limit of named fields.
	restField = Prefix + "more-files"
)

// File is a source, or a link on the way to one, as the check's input sees it.
type File struct {
	Source
	// Real is the absolute path with no link above it, and Name is that from the project's root.
	Real, Name string
	// Spelled is the source's Path from the project's root.
	Spelled string
	// Bound says that the file is part of the input. Of one that is not, Output says that `outputs`
	// leave it out, and Outside that it does not lie below the input's root.
	Bound, Output, Outside bool
}

// Fields sorts files by the field that holds them. The input stands for the bound files of its own
// module and of vendor.
func Fields(files []File) map[string][]File {
	fields := map[string][]File{}
	for _, file := range slices.SortedStableFunc(slices.Values(files), func(a, b File) int { return strings.Compare(a.Name, b.Name) }) {
		field := file.Field
		if file.Bound && (field == "" || field == vendorField) {
			continue
		} else if field == "" {
			field = filePrefix + strings.ToValidUTF8(file.Name, "\uFFFD")
		}
		if fields[field] == nil && len(fields) >= outcome.MaxListed {
			field = restField
		}
		fields[field] = append(fields[field], file)
	}
	return fields
}

// Record is what the history keeps of a build, given each field's keyed hash.
func (l Look) Record(hashes map[string]string) (record []outcome.Field) {
	for _, field := range slices.Sorted(maps.Keys(hashes)) {
		name := strings.TrimPrefix(field, Prefix)
		if values := closed[name]; values != nil && values.MatchString(l.Env[name]) {
			record = append(record, outcome.Field{Name: field, Value: l.Env[name]})
		} else {
			record = append(record, outcome.Field{Name: field, Hash: hashes[field]})
		}
	}
	return record
}
