// Package untar unpacks a gzipped tar archive so that nothing in it lies or leads outside one folder.
package untar

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Limits bound what an archive may unpack to.
type Limits struct {
	Bytes   int64
	Entries int
}

var errOutside = errors.New("it leads outside the archive")

// Into unpacks archive into the empty folder dir. Files and folders become the user's alone, and of
// their modes only the executable bit is kept. After an error the caller must discard dir.
func Into(dir string, archive io.Reader, limits Limits) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	unzipped, err := gzip.NewReader(archive)
	if err != nil {
		return err
	}
	entries, room := tar.NewReader(unzipped), limits.Bytes
	var links []*tar.Header
	for count := 1; ; count++ {
		entry, err := entries.Next()
		switch {
		case errors.Is(err, io.EOF):
			return link(root, links)
		case err != nil:
			return err
		case count > limits.Entries:
			return fmt.Errorf("it goes past the limit of %d entries", limits.Entries)
		case entry.Size > room:
			return fmt.Errorf("it unpacks past the limit of %d bytes", limits.Bytes)
		case entry.Typeflag == tar.TypeXGlobalHeader:
			continue
		}
		room -= max(0, entry.Size)
		if err := create(root, entry, entries); err != nil {
			return refused(entry, err)
		}
		if entry.Typeflag == tar.TypeSymlink {
			links = append(links, entry)
		}
	}
}

// create leaves symbolic links for the end, so that nothing is written through one.
func create(root *os.Root, entry *tar.Header, content io.Reader) error {
	if !filepath.IsLocal(entry.Name) {
		return errOutside
	}
	name := filepath.Clean(entry.Name)
	if err := root.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	switch entry.Typeflag {
	case tar.TypeDir:
		return root.MkdirAll(name, 0o700)
	case tar.TypeSymlink:
		return nil
	case tar.TypeLink:
		return root.Link(entry.Linkname, name)
	case tar.TypeReg:
		file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600|entry.FileInfo().Mode()&0o100)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, content)
		return cmp.Or(err, file.Close())
	}
	return errors.New("it is not a file, a folder or a link")
}

// link follows each link only once all exist, as one link can change where another leads.
func link(root *os.Root, links []*tar.Header) error {
	for _, entry := range links {
		if err := root.Symlink(entry.Linkname, filepath.Clean(entry.Name)); err != nil {
			return refused(entry, err)
		}
	}
	for _, entry := range links {
		name := filepath.Clean(entry.Name)
		if filepath.IsAbs(entry.Linkname) || !filepath.IsLocal(filepath.Join(filepath.Dir(name), entry.Linkname)) {
			return refused(entry, errOutside)
		}
		if _, err := root.Stat(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return refused(entry, err)
		}
	}
	return nil
}

func refused(entry *tar.Header, err error) error {
	return fmt.Errorf("the entry %.200q: %w", entry.Name, err)
}
