package gotest

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"sync"

	"github.com/surety/surety/internal/proc"
)

// Starting test2json costs as much as a quick test, and a test that is run again mostly prints the
// same. So short output is converted once. Longer output is streamed.
const (
	shortOutput   = 8 << 10
	maxRemembered = 32 << 20
)

// conversions maps what a test printed to the events that test2json made of it.
type conversions struct {
	mu     sync.Mutex
	events map[string][]byte
	size   int
}

func (c *conversions) recall(printed []byte) ([]byte, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	events, ok := c.events[string(printed)]
	return events, ok
}

func (c *conversions) remember(printed, events []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.events == nil || c.size > maxRemembered {
		c.events, c.size = map[string][]byte{}, 0
	}
	c.events[string(printed)], c.size = events, c.size+len(printed)+len(events)
}

// convert pipes a test binary through test2json. As the converter's child, the
// binary's own exit would be lost.
func (r *Runner) convert(ctx context.Context, test proc.Spec, events io.Writer) (proc.Exit, error) {
	reader, writer := io.Pipe()
	converted := make(chan error, 1)
	go func() {
		// It ends with its input, having drained what an interrupted test printed.
		err := r.convertOutput(context.WithoutCancel(ctx), reader, events)
		reader.Close()
		converted <- err
	}()
	test.Stdout, test.Stderr = writer, writer
	exit, err := proc.Run(ctx, test)
	writer.Close()
	if failure := <-converted; failure != nil {
		return exit, failure
	}
	return exit, err
}

func (r *Runner) convertOutput(ctx context.Context, output io.Reader, events io.Writer) error {
	head, err := io.ReadAll(io.LimitReader(output, shortOutput))
	if err != nil {
		return err
	}
	if len(head) == shortOutput {
		return r.runTest2json(ctx, io.MultiReader(bytes.NewReader(head), output), events)
	}
	known, ok := r.converted.recall(head)
	if !ok {
		var made bytes.Buffer
		if err := r.runTest2json(ctx, bytes.NewReader(head), &made); err != nil {
			return err
		}
		known = made.Bytes()
		r.converted.remember(head, known)
	}
	_, err = events.Write(known)
	return err
}

func (r *Runner) runTest2json(ctx context.Context, output io.Reader, events io.Writer) error {
	exit, err := proc.Run(ctx, proc.Spec{Args: []string{r.test2json}, Stdin: output, Stdout: events})
	if err == nil && !exit.Is(0) {
		err = fmt.Errorf("test2json: %s", exit)
	}
	return err
}
