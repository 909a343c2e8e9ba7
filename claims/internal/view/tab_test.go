//go:build browser

package view_test

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// patience only ends a test that hangs.
const patience = 3 * time.Minute

// tab is a headless Chromium that shows one world's page from a file.
type tab struct {
	t   testing.TB
	ctx context.Context
	url string

	mu sync.Mutex
	// complaints holds uncaught exceptions, and what the browser logged: a refusal by the policy, for one.
	complaints []string
}

// open fails the test at its end if the browser complained of the page.
func open(w *world) *tab {
	t := w.t
	program, err := exec.LookPath("chromium")
	require.NoError(t, err, "these tests need chromium on PATH; on Debian, apt-get install chromium")
	file := filepath.Join(w.folder, "report.html")
	require.NoError(t, os.WriteFile(file, []byte(w.html()), 0o600))

	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.StartTimeout(patience), chromedp.WindowSize(1200, 900), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)

	b := &tab{t: t, ctx: ctx, url: (&url.URL{Scheme: "file", Path: file}).String()}
	require.NoError(t, chromedp.Listen(ctx, func(event any) {
		b.mu.Lock()
		defer b.mu.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			b.complaints = append(b.complaints, fmt.Sprint(e.ExceptionDetails))
		case *log.EventEntryAdded:
			b.complaints = append(b.complaints, e.Entry.Text)
		}
	}))
	t.Cleanup(func() { assert.Empty(t, b.takeComplaints()) })
	b.do(chromedp.Navigate(b.url))
	return b
}

func (b *tab) takeComplaints() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	taken := b.complaints
	b.complaints = nil
	return taken
}

// do waits for the page to be drawn after each step, as a person would.
func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	for _, step := range steps {
		require.NoError(b.t, chromedp.Do(b.ctx, step))
		eval[bool](b, `new Promise((done) => setTimeout(() => requestAnimationFrame(() => requestAnimationFrame(() => done(true)))))`)
	}
}

func (b *tab) press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		b.do(chromedp.KeyEvent(key))
	}
}

// slash sends the key and its text as one event, as a keyboard does. KeyEvent would type it even if the page refused the key.
func (b *tab) slash() {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: "/", Text: "/"})
	require.NoError(b.t, err)
}

func (b *tab) focus(selector string) { b.t.Helper(); b.do(chromedp.Focus(chromedp.CSS(selector))) }
func (b *tab) click(selector string) { b.t.Helper(); b.do(chromedp.Click(chromedp.CSS(selector))) }

// visible returns the text of each match that is neither hidden nor folded away.
func (b *tab) visible(selector string) []string {
	b.t.Helper()
	return eval[[]string](b, fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility()).map((e) => e.textContent)`, selector))
}

// focused returns the id of the claim or result that has the focus, if its heading is on the screen.
func (b *tab) focused() string {
	b.t.Helper()
	return eval[string](b, `{ const e = document.activeElement, top = e.getBoundingClientRect().top;
		top >= 0 && top < innerHeight ? e.closest(".row")?.id ?? "" : "off the screen" }`)
}

func eval[T any](b *tab, expression string) T {
	b.t.Helper()
	v, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	require.NoError(b.t, err, expression)
	return v
}
