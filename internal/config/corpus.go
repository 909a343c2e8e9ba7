package config

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/surety/surety/internal/result"
)

const (
	corpusSchema  = "surety.corpus"
	corpusVersion = 1
	// EmptyCorpus is a corpus file with no entries.
	EmptyCorpus = `{"schema": "surety.corpus", "version": 1, "entries": []}`
	// MaxSize is the limit on the size of a generated case.
	MaxSize = 1_000_000
)

// Corpus is the file of cases that once failed. File is empty if the config names none.
type Corpus struct {
	File    string
	Entries []CorpusEntry
}

// CorpusEntry is one case of a property. Seed and Size are all that decides its input.
type CorpusEntry struct {
	Pos      Pos
	ID       string  `yaml:"id,required"`
	Property AnyTest `yaml:"property,required"`
	Seed     int     `yaml:"seed,required"`
	Size     int     `yaml:"size,required"`
	// Example spells the input out, and so still pins the fault once the generators have changed.
	Example AnyTest `yaml:"example,required"`
	Cause   string  `yaml:"cause,required"`
}

// ResultID is the id of the result that says whether the entry is still in force.
func (e CorpusEntry) ResultID() string { return result.ID(result.KindCorpus, e.ID) }

// AnyTest is PACKAGE:TEST. As it is never part of a result's id, its subtests may have any name.
type AnyTest string

// Test is the address, once the config is loaded.
func (a AnyTest) Test() Test {
	test, _ := a.parse()
	return test
}

func (a AnyTest) parse() (Test, error) {
	_, name, _ := strings.Cut(string(a), ":")
	top, _, _ := strings.Cut(name, "/")
	test, err := ParseTest(strings.TrimSuffix(string(a), name[len(top):]))
	if err == nil && strings.ContainsAny(name, " \t\n") {
		err = fmt.Errorf("%q has a space, where go test writes _", a)
	}
	test.Name = name
	return test, err
}

// Holds reports whether the other test is this one or one of its subtests.
func (t Test) Holds(other Test) bool {
	return t.Package == other.Package && strings.HasPrefix(other.Name+"/", t.Name+"/")
}

func (l *loader) readCorpus(named *include) error {
	if named == nil {
		return nil
	}
	if first := l.config.Corpus.File; first != "" {
		return named.pos.errorf("corpus: already declared, as %s", first)
	}
	name, err := localPath(named.path)
	if err != nil {
		return named.pos.errorf("corpus: %v", err)
	}
	_, text, err := l.source(name)
	if err != nil {
		return named.pos.errorf("cannot read %s: %v", name, err)
	}
	l.digest.Add(name, string(text))
	l.config.Corpus.File = name
	l.config.Corpus.Entries, err = decodeCorpus(name, string(text))
	return err
}

// decodeCorpus demands JSON, and then reads it as the YAML that it also is, for the config's errors with their lines.
func decodeCorpus(file, text string) ([]CorpusEntry, error) {
	var header struct {
		Schema  string `json:"schema"`
		Version int    `json:"version"`
	}
	err := json.Unmarshal([]byte(text), &header)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		pos := Pos{file, 1 + strings.Count(text[:min(int(syntax.ByteOffset), len(text))], "\n")}
		return nil, pos.errorf("invalid JSON: %v%s", syntax.Err, invisibleCause(text))
	}
	if err != nil || header.Schema != corpusSchema || header.Version != corpusVersion {
		return nil, Pos{File: file}.errorf("not a corpus that this Surety reads; its schema and version must be as in %s", EmptyCorpus)
	}
	var doc struct {
		Schema  string        `yaml:"schema"`
		Version int           `yaml:"version"`
		Entries []CorpusEntry `yaml:"entries,required"`
	}
	// In valid JSON a tab is only ever white space.
	err = decodeFile(file, strings.ReplaceAll(text, "\t", " "), reflect.ValueOf(&doc).Elem())
	return doc.Entries, err
}

func (v *validator) corpus(entries []CorpusEntry) {
	type testCase struct {
		property   Test
		seed, size int
	}
	cases := map[testCase]Pos{}
	for _, e := range entries {
		v.declare("corpus entry", e.ID, e.Pos)
		v.text("cause", e.Cause)
		v.require(e.Size <= MaxSize, "size is past the limit of %d", MaxSize)
		property, propertyErr := e.Property.parse()
		example, exampleErr := e.Example.parse()
		v.require(propertyErr == nil, "property: %v", propertyErr)
		v.require(exampleErr == nil, "example: %v", exampleErr)
		v.require(exampleErr != nil || !example.Holds(property), "the example must be a test apart from the property")
		own := testCase{property, e.Seed, e.Size}
		first, repeated := cases[own]
		v.require(!repeated, "the same case as at %s", first)
		cases[own] = cmp.Or(first, e.Pos)
		v.results[e.ResultID()] = true
	}
}
