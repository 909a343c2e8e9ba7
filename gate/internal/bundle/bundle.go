// Package bundle is a store's cargo as one zip file: index.json, and the cargo's files under their
// own names. It rests on no mode, time or order of the entries, and makes no path of a name.
package bundle

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"syscall"

	"github.com/go-json-experiment/json"

	"github.com/surety/surety/gate/internal/store"
)

const indexFile, schema = "index.json", "surety/bundle/v1"

type index struct {
	Schema string         `json:"schema"`
	Chains []store.Listed `json:"chains"`
}

// The limits on one bundle. Those on its records are the store's.
const (
	maxEntries    = 500_000
	maxIndexBytes = 64 << 20
	maxBytes      = 16 << 30
)

// tally holds the entries of a bundle to the limits.
type tally struct{ entries, bytes uint64 }

func (t *tally) add(name string, size uint64) error {
	t.entries++
	switch {
	case t.entries > maxEntries:
		return fmt.Errorf("it is over the limit of %d entries", maxEntries)
	case size > maxBytes-t.bytes:
		return fmt.Errorf("it is over the limit of %d GiB, unpacked", maxBytes>>30)
	case name == indexFile && size > maxIndexBytes:
		return fmt.Errorf("its index is over the limit of %d MiB", maxIndexBytes>>20)
	}
	t.bytes += size
	return nil
}

// Write packs a cargo. It fails rather than write a bundle that is over a limit.
func Write(ctx context.Context, w io.Writer, cargo store.Cargo) error {
	listing, err := json.Marshal(index{Schema: schema, Chains: cargo.Chains})
	if err != nil {
		return err
	}
	archive := zip.NewWriter(stoppable{ctx, w})
	var sum tally
	entry, err := archive.Create(indexFile)
	if err == nil {
		_, err = entry.Write(listing)
	}
	if err = errors.Join(err, sum.add(indexFile, uint64(len(listing)))); err != nil {
		return err
	}
	for _, name := range cargo.Files {
		size, err := pack(archive, cargo, name)
		if err = errors.Join(err, sum.add(name, uint64(size))); err != nil {
			return err
		}
	}
	return archive.Close()
}

// stoppable fails once its context has ended, so that a large log does not keep Ctrl-C waiting.
type stoppable struct {
	ctx context.Context
	to  io.Writer
}

func (s stoppable) Write(p []byte) (int, error) {
	if err := context.Cause(s.ctx); err != nil {
		return 0, err
	}
	return s.to.Write(p)
}

func pack(archive *zip.Writer, cargo store.Cargo, name string) (int64, error) {
	file, err := cargo.Open(name)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	entry, err := archive.Create(name)
	if err != nil {
		return 0, err
	}
	return io.Copy(entry, file)
}

// Open reads the bundle in a file, which stays open for the cargo's sake. It never waits on a special file.
func Open(name string) (store.Cargo, io.Closer, error) {
	file, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return store.Cargo{}, nil, err
	}
	var cargo store.Cargo
	info, err := file.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is not a regular file; name each exported file itself, and not a folder or a pipe")
	} else if err == nil {
		cargo, err = Read(file, info.Size())
	}
	if err != nil {
		file.Close()
		return store.Cargo{}, nil, fmt.Errorf("%s: %w: %w", name, store.ErrBadCargo, err)
	}
	cargo.Name = name
	return cargo, file, nil
}

// Read checks a bundle's form and unpacks only its index; the store checks the content. The limits can
// go by the declared sizes, because package zip fails an entry that turns out longer.
func Read(r io.ReaderAt, size int64) (store.Cargo, error) {
	archive, err := zip.NewReader(r, size)
	if err != nil {
		return store.Cargo{}, err
	}
	var sum tally
	var folders []string
	entries, parents := map[string]*zip.File{}, map[string]bool{}
	cargo := store.Cargo{Open: func(name string) (io.ReadCloser, error) { return entries[name].Open() }}
	for _, entry := range archive.File {
		if err := sum.add(entry.Name, entry.UncompressedSize64); err != nil {
			return store.Cargo{}, err
		}
		switch kind := entry.Mode().Type(); {
		case entries[entry.Name] != nil:
			return store.Cargo{}, fmt.Errorf("it holds %q twice", entry.Name)
		case kind == fs.ModeDir: // other zip programs add these
			folders = append(folders, entry.Name)
		case !kind.IsRegular():
			return store.Cargo{}, fmt.Errorf("%q is a link or a special file", entry.Name)
		case entry.Name != indexFile:
			cargo.Files = append(cargo.Files, entry.Name)
			parent := path.Dir(entry.Name)
			parents[parent+"/"], parents[path.Dir(parent)+"/"] = true, true
		}
		entries[entry.Name] = entry
	}
	if cargo.Chains, err = readIndex(entries[indexFile]); err != nil {
		return store.Cargo{}, err
	}
	for _, folder := range folders {
		if !parents[folder] {
			return store.Cargo{}, fmt.Errorf("it holds the folder %q, which no chain accounts for", folder)
		}
	}
	return cargo, nil
}

func readIndex(entry *zip.File) ([]store.Listed, error) {
	if entry == nil || entry.Mode().IsDir() {
		return nil, errors.New("it has no " + indexFile + "; if it is a CI artifact, unpack it and import the bundle inside")
	}
	file, err := entry.Open()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", indexFile, err)
	}
	defer file.Close()
	var listing index
	err = json.UnmarshalRead(file, &listing, json.RejectUnknownMembers(true))
	if listing.Schema != schema && (err == nil || listing.Schema != "") {
		return nil, fmt.Errorf("%s is not a %s index, and may be from a newer Surety", indexFile, schema)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", indexFile, err)
	}
	return listing.Chains, nil
}
