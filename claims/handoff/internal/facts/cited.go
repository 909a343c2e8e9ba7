package facts

import (
	"bytes"
	"context"
	"path"

	"github.com/surety/surety/internal/textfile"
)

// File is what is at a cited path.
type File struct {
	// Path is the file's own, from the top of the checkout.
	Path   string
	Exists bool
	// Lines is 0 for a folder, and -1 if they could not be counted.
	Lines int
}

// cited looks at nothing outside the checkout, wherever a link leads.
func (g *gatherer) cited(context.Context) error {
	g.Files = map[string]File{}
	for _, item := range g.Receipt.Items {
		for _, c := range item.Cites {
			if _, seen := g.Files[c.Path]; !seen {
				g.Files[c.Path] = g.look(c.Path)
			}
		}
	}
	return nil
}

func (g *gatherer) look(cited string) File {
	f := File{Path: path.Clean(cited)}
	if path.IsAbs(cited) {
		f.Path = g.inside("", cited)
	}
	info, err := g.root.Stat(f.Path)
	if f.Exists = err == nil; !f.Exists || !info.Mode().IsRegular() {
		return f
	}
	if f.Lines = -1; ScanLimit.Check(info.Size()) != nil {
		return f
	}
	content, err := g.root.ReadFile(f.Path)
	if err != nil {
		return f
	}
	content = textfile.Loose(content)
	if f.Lines = bytes.Count(content, []byte("\n")); len(content) > 0 && !bytes.HasSuffix(content, []byte("\n")) {
		f.Lines++
	}
	return f
}
