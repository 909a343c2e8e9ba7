package proc

import (
	"errors"
	"io"
	"os"
	"syscall"
	"time"
)

// maxPipeBytes is the most that a pipe can hold unread, at Linux's default ceiling.
const maxPipeBytes = 1 << 20

// streams carries a job's output through pipes. A job that held its log files itself could
// truncate them just by writing to /dev/stdout.
type streams struct {
	child  []*os.File // stdin, stdout, stderr
	parent []*os.File
	copied chan error
}

func openStreams(sinks ...io.Writer) (*streams, error) {
	null, err := os.Open(os.DevNull)
	if err != nil {
		return nil, err
	}
	s := &streams{child: []*os.File{null}, copied: make(chan error, len(sinks))}
	for _, sink := range sinks {
		r, w, err := os.Pipe()
		if err != nil {
			s.closeChildEnds()
			return nil, errors.Join(err, s.drain())
		}
		s.child, s.parent = append(s.child, w), append(s.parent, r)
		go func() { s.copied <- copyPipe(sink, r) }()
	}
	return s, nil
}

func (s *streams) closeChildEnds() {
	for _, file := range s.child {
		file.Close()
	}
}

// drain delivers what has been written so far, without waiting for a daemon to close its end.
func (s *streams) drain() error {
	var errs []error
	for _, pipe := range s.parent {
		_ = pipe.SetReadDeadline(time.Now()) // fails once the copy has reached the end
	}
	for range s.parent {
		errs = append(errs, <-s.copied)
	}
	return errors.Join(errs...)
}

func copyPipe(sink io.Writer, pipe *os.File) error {
	defer pipe.Close()
	_, err := io.Copy(sink, pipe)
	if !errors.Is(err, os.ErrDeadlineExceeded) {
		return err
	}
	raw, err := pipe.SyscallConn()
	if err != nil {
		return err
	}
	// The descriptor does not block, and one read takes all that a pipe holds.
	rest, n := make([]byte, maxPipeBytes), 0
	var readErr error
	if err := raw.Control(func(fd uintptr) { n, readErr = syscall.Read(int(fd), rest) }); err != nil {
		return err
	}
	if errors.Is(readErr, syscall.EAGAIN) {
		return nil
	} else if readErr != nil {
		return readErr
	}
	_, err = sink.Write(rest[:n])
	return err
}
