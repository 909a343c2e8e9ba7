package produce

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"math"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/surety/surety/gate/internal/outcome"
	"github.com/surety/surety/gate/internal/reason"
)

// The limits on one file, in bytes, and on the nesting in it.
const (
	junitLimit = 256 << 20
	jsonLimit  = 64 << 20
	noLimit    = math.MaxInt64
	maxNesting = 256
)

// parser adds one file to the tally. Diagnostics call the file source.
type parser func(source string, in io.Reader)

// tick is how far a file's time can lag the moment of writing. The kernel stamps files from a
// coarse clock, and some file systems keep only even seconds.
func tick(written time.Time) time.Duration {
	if written.Nanosecond() == 0 {
		return 2 * time.Second
	}
	return 20 * time.Millisecond
}

// noteEarlierReports also waits out the tick of the newest, so that writing it again changes its time.
func (r *Reader) noteEarlierReports(ctx context.Context) {
	r.earlier = map[string]time.Time{}
	var wait time.Duration
	for _, pattern := range r.spec.Reports {
		paths, _ := r.glob(pattern)
		for _, path := range paths {
			if info, err := os.Stat(filepath.Join(r.root, path)); err == nil {
				written := info.ModTime()
				r.earlier[r.real(path)] = written
				if age := time.Since(written); age >= 0 {
					wait = max(wait, tick(written)-age)
				}
			}
		}
	}
	select {
	case <-ctx.Done():
	case <-time.After(wait):
	}
}

func (r *Reader) isStale(path string, written time.Time) bool {
	before, existed := r.earlier[r.real(path)]
	return existed && written.Equal(before) || written.Before(r.start.Add(-tick(written)))
}

func (r *Reader) readReports(paths []string, limit int64, parse parser) {
	for _, path := range paths {
		r.withFile(path, filepath.Join(r.root, path), limit, func(in io.Reader, written time.Time) {
			if r.isStale(path, written) {
				r.tally.unusable(reason.ReportStale, "%s is older than this attempt; have the command write it afresh, or delete it", path)
				return
			}
			// The digest is of the very bytes that were judged.
			hash := sha256.New()
			parse(path, io.TeeReader(in, hash))
			if _, err := io.Copy(hash, in); err == nil {
				r.tally.reports = list(r.tally.reports, outcome.Report{Path: short(path), SHA256: hex.EncodeToString(hash.Sum(nil))})
			}
		})
	}
}

func (r *Reader) readLog(path string, limit int64, parse parser) {
	r.withFile("stdout", path, limit, func(in io.Reader, _ time.Time) { parse("stdout", in) })
}

// withFile hands over a regular file within the limit. It never waits for the writer of a FIFO.
func (r *Reader) withFile(source, path string, limit int64, use func(in io.Reader, written time.Time)) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK|syscall.O_NOCTTY, 0)
	var info os.FileInfo
	if err == nil {
		defer file.Close()
		info, err = file.Stat()
	}
	switch {
	case err != nil:
		r.tally.unusable(reason.OutputUnreadable, "cannot read %s: %v", source, err)
	case !info.Mode().IsRegular():
		r.tally.unusable(reason.OutputUnreadable, "%s is not a regular file; have the command write one", source)
	case info.Size() > limit:
		r.tally.unusable(reason.OutputTooLarge, "%s is past the report limit of %d MiB; leave the tests' output out of it", source, limit>>20)
	default:
		use(io.LimitReader(file, info.Size()), info.ModTime())
	}
}
