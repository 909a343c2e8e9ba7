package ir

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// SourceMap places nodes in their files.
type SourceMap struct {
	Files map[int]string           `json:"sourceIndex"`
	Spans map[ID][3]jsontext.Value `json:"map"` // file, start, end
}

// ReadSourceMap decodes the file of `quint parse --source-map`.
func ReadSourceMap(data []byte) (SourceMap, error) {
	var s SourceMap
	err := json.Unmarshal(data, &s)
	return s, err
}

// Locate returns where a node starts, counting from 1, or zeros if the map does not say.
func (s SourceMap) Locate(id ID) (file string, line, column int) {
	var index int
	var start struct {
		Line int `json:"line"`
		Col  int `json:"col"`
	}
	span := s.Spans[id]
	if json.Unmarshal(span[0], &index) != nil || json.Unmarshal(span[1], &start) != nil {
		return "", 0, 0
	}
	return s.Files[index], start.Line + 1, start.Col + 1
}
