package starter

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

type file struct {
	// path starts at the module's root.
	path    string
	content []byte
}

// writeNew writes all of the files or none, and never over anything.
func writeNew(root string, files []file) (written []string, err error) {
	for _, f := range files {
		if _, err := os.Lstat(filepath.Join(root, f.path)); err == nil {
			return nil, refuse(fmt.Errorf("%s exists, and is never overwritten: move it away; nothing was written", f.path))
		}
	}
	for _, f := range files {
		if err := create(filepath.Join(root, f.path), f.content); err != nil {
			for _, path := range written {
				err = errors.Join(err, os.Remove(filepath.Join(root, path)))
			}
			return nil, err
		}
		written = append(written, f.path)
	}
	return written, nil
}

func create(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), fs.ModePerm); err != nil {
		return err
	}
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = out.Write(content)
	if err = errors.Join(err, out.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
