package pins

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/surety/surety/internal/cache"
	"github.com/surety/surety/internal/digest"
	"github.com/surety/surety/internal/pins/internal/untar"
)

const (
	// maxArchive bounds a file whose size is not pinned.
	maxArchive      = 1 << 30
	downloadTimeout = time.Hour
)

var unpackLimits = untar.Limits{Bytes: 2 << 30, Entries: 100_000}

// Content pins the bytes of a file.
type Content struct {
	SHA256 string
	// Size is 0 if the digest alone is pinned.
	Size int64
}

// admit reads r, at most one byte past the pinned size, and returns nil if it held the content.
func (c Content) admit(r io.Reader) error {
	limit := c.Size
	if limit == 0 {
		limit = maxArchive
	}
	sum, size, err := digest.Stream(io.LimitReader(r, limit+1))
	switch {
	case err != nil:
		return err
	case size > limit:
		return fmt.Errorf("it goes past the limit of %d bytes", limit)
	case c.Size != 0 && size != c.Size:
		return fmt.Errorf("it has %d bytes, but the pin is %d", size, c.Size)
	case sum != c.SHA256:
		return fmt.Errorf("its SHA-256 is %s, but the pin is %s", sum, c.SHA256)
	}
	return nil
}

// Archive is a tool that its makers publish as a gzipped tar archive.
type Archive struct {
	Name, Version string
	URL           string
	Content
	// Program is a pattern that matches one file in the archive: the one to run.
	Program string
	// ProgramContent, if set, pins that file too. It is checked before every use.
	ProgramContent *Content
}

func (a Archive) String() string { return a.Name + " " + a.Version }

func (a Archive) dir() (string, error) {
	return cache.Path(toolsFolder, a.Name+"-"+a.Version+"-"+a.SHA256[:12])
}

func (a Archive) tool() (Tool, error) {
	dir, err := a.dir()
	if err != nil {
		return Tool{}, err
	}
	return Tool{Name: a.Name, Version: a.Version, State: stateOf(dir, a.intact), Path: dir}, nil
}

func (a Archive) intact(dir string) bool {
	_, err := a.program(dir)
	return err == nil && complete(dir)
}

// program returns the path of the file to run, in a folder into which the archive was unpacked.
func (a Archive) program(dir string) (string, error) {
	names, err := fs.Glob(os.DirFS(dir), a.Program)
	if err != nil || len(names) != 1 {
		return "", fmt.Errorf("it must hold one file %s, and holds %d", a.Program, len(names))
	}
	path := filepath.Join(dir, names[0])
	if a.ProgramContent == nil {
		return path, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if err := a.ProgramContent.admit(file); err != nil {
		return "", fmt.Errorf("%s: %w", names[0], err)
	}
	return path, nil
}

// install takes the archive from open, unless the cache holds an intact copy of the tool.
func (a Archive) install(ctx context.Context, open func() (io.ReadCloser, error)) error {
	dir, err := a.dir()
	if err != nil {
		return err
	}
	return install(ctx, dir, a.intact, func(staging string) error {
		source, err := open()
		if err != nil {
			return err
		}
		defer source.Close()
		// What is unpacked is a private copy of the very bytes that were admitted.
		admitted, err := os.CreateTemp(staging, "")
		if err != nil {
			return err
		}
		defer admitted.Close()
		if err := os.Remove(admitted.Name()); err != nil {
			return err
		}
		if err := a.admit(io.TeeReader(source, admitted)); err != nil {
			return err
		}
		if _, err := admitted.Seek(0, io.SeekStart); err != nil {
			return err
		}
		if err := untar.Into(staging, admitted, unpackLimits); err != nil {
			return err
		}
		_, err = a.program(staging)
		return err
	})
}

func (a Archive) download(ctx context.Context) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.URL, nil)
	if err != nil {
		return nil, err
	}
	// The pin is of the compressed bytes, which the client might otherwise unzip.
	request.Header.Set("Accept-Encoding", "identity")
	response, err := (&http.Client{Timeout: downloadTimeout}).Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		response.Body.Close()
		return nil, fmt.Errorf("the server answered %s", response.Status)
	}
	return response.Body, nil
}
