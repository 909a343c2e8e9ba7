package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"github.com/surety/surety/internal/plain"
	"github.com/surety/surety/internal/result"
)

// progress is where a command says how far it is. Nothing outside this file writes an escape sequence.
type progress struct {
	w io.Writer
	// redraws says that w is a terminal on which one line may be rewritten.
	redraws bool
}

func addProgressFlag(cmd *cobra.Command) {
	cmd.Flags().Bool("progress", false, "write progress as plain lines where stderr is piped or NO_COLOR is set")
}

// progressOf discards progress unless stderr is a terminal that wants it, or the flag asks for it.
func progressOf(cmd *cobra.Command) progress {
	stderr := cmd.ErrOrStderr()
	if isTerminal(stderr) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" {
		return progress{w: stderr, redraws: true}
	}
	if asked, _ := cmd.Flags().GetBool("progress"); asked {
		return progress{w: logged(stderr)}
	}
	return progress{w: io.Discard}
}

// status rewrites one line, or else writes a line now and then. Quick work shows nothing.
func (p progress) status(now func() time.Time) (update func(format string, args ...any), finish func()) {
	interval, erase, end := 2*time.Second, "", "\n"
	if p.redraws {
		interval, erase, end = 200*time.Millisecond, "\r\x1b[K", ""
	}
	last := now()
	return func(format string, args ...any) {
		if now().Sub(last) >= interval {
			last = now()
			fmt.Fprint(p.w, erase+fmt.Sprintf(format, args...)+end)
		}
	}, func() { fmt.Fprint(p.w, erase) }
}

// results draws a bar, or else writes a line for each result.
func (p progress) results() (update func(done, planned int, last result.Result), finish func()) {
	if !p.redraws {
		return func(done, planned int, last result.Result) {
			if done > 0 {
				fmt.Fprintf(p.w, "[%d/%d] %s %s\n", done, planned, last.Outcome, plain.Line(last.ID))
			}
		}, func() {}
	}
	var bar *progressbar.ProgressBar
	update = func(done, planned int, last result.Result) {
		if planned == 0 {
			return
		}
		if bar == nil {
			bar = progressbar.NewOptions(planned,
				progressbar.OptionSetWriter(p.w), progressbar.OptionSetWidth(20), progressbar.OptionShowCount(),
				progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(true),
				progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionClearOnFinish(),
				progressbar.OptionSetRenderBlankState(true))
		}
		bar.ChangeMax(planned)
		bar.Describe(fmt.Sprintf("%.32s", plain.Line(last.ID)))
		_ = bar.Set(done)
	}
	return update, func() {
		if bar != nil {
			_ = bar.Finish()
		}
	}
}
