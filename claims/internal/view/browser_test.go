//go:build browser

package view_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/surety/surety/internal/config"
)

const unfoldAll = `document.querySelectorAll("details").forEach((d) => { d.open = true; d.style.contentVisibility = "visible" }), true`

func TestBrowserShowsMarkupAsTextAndRunsNone(t *testing.T) {
	b := open(newWorld(t).withMarkup())
	eval[bool](b, unfoldAll)
	assert.Equal(t, markup, b.visible(".statement")[0])
	assert.Equal(t, 1, eval[int](b, `document.querySelectorAll("img, i, script").length`))
	assert.False(t, eval[bool](b, `"ran" in window`))
	b.focus("[name=area]")
	b.press(kb.ArrowDown)
	assert.Equal(t, []string{markup}, b.visible(".statement"))
	require.Empty(t, b.takeComplaints())

	// Were anything to get past the escaping, the policy would still stop it.
	eval[bool](b, `document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = 1" })), true`)
	b.press(kb.Tab)
	assert.False(t, eval[bool](b, `"ran" in window`))
	assert.Contains(t, strings.Join(b.takeComplaints(), "\n"), "Content Security Policy")
}

func TestBrowserFiltersClaimsAndFollowsLinks(t *testing.T) {
	w := newWorld(t)
	w.fail("test:./tank:TestFill")
	planned := w.claim("seals", "pipes", "test:./tank:TestSeal")
	planned.Layer, planned.Status = config.LayerProof, config.StatusPlanned
	b := open(w)
	shows := func(want ...string) {
		t.Helper()
		got := strings.NewReplacer("The tank ", "", ".", "").Replace(strings.Join(b.visible(".statement"), " "))
		assert.Equal(t, strings.Join(want, " "), got)
	}
	shows("fills", "seals", "drains")
	b.slash()
	b.press("testDRAIN")
	shows("drains")
	b.click("[type=reset]")
	b.focus("[name=area]")
	b.press("pi")
	shows("seals", "drains")
	b.focus("[name=layer]")
	b.press("pr")
	shows("seals")
	assert.Equal(t, []string{"1 of 3"}, b.visible("#shown"))
	b.focus("[name=status]")
	b.press("f")
	assert.Equal(t, []string{"No claims to show."}, b.visible("#none, .statement"))
	b.click("[data-show=evidenced]")
	shows("drains")

	b.focus("#claim-drains summary")
	b.press(kb.Enter, kb.Tab, kb.Enter)
	assert.Equal(t, "result-test_3a_2e_2ftank_3aTestDrain", b.focused())
	// This link's target is filtered out.
	b.focus("#trouble a")
	b.press(kb.Enter)
	assert.Equal(t, "claim-fills", b.focused())
	assert.Contains(t, b.visible("#claim-fills li"), "Other levels.")
}

func TestBrowserStepsByKeyboard(t *testing.T) {
	b := open(newWorld(t).diverge())
	at := func(want ...string) {
		t.Helper()
		assert.Equal(t, want, b.visible(".call, .changed, .differences mark"))
	}
	at("Step 2: fill", "4", "tank.level1 → 3")
	b.focus("#trouble summary")
	b.press(kb.ArrowLeft)
	at("Step 1: fill", "tank.level0 → 1")
	assert.Equal(t, []string{"1 fill"}, b.visible("[aria-selected=true]:focus"))
	b.press(kb.Home, kb.ArrowUp)
	at("Step 0: init")
	b.press(kb.End, kb.ArrowRight)
	at("Step 2: fill", "4", "tank.level1 → 3")
	b.click("[role=tab]")
	at("Step 0: init")
}

func TestBrowserFitsAPhone(t *testing.T) {
	b := open(newWorld(t).diverge().withMarkup())
	b.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile))
	eval[bool](b, unfoldAll)
	assert.Equal(t, 360, eval[int](b, `document.documentElement.scrollWidth`))
	// Rows clip what overflows them, so the page's width alone would not show it.
	assert.Empty(t, eval[[]string](b, `[...document.querySelectorAll("main :not(option)")]
		.filter((e) => e.getBoundingClientRect().right > 360).map((e) => e.outerHTML.slice(0, 80))`))
}

func TestBrowserIsLightOrDark(t *testing.T) {
	b := open(newWorld(t))
	dark := func() bool {
		return eval[bool](b, `{ const s = getComputedStyle(document.body), red = (c) => +c.match(/\d+/)[0]; red(s.backgroundColor) < red(s.color) }`)
	}
	for _, scheme := range []string{"light", "dark"} {
		_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
		})
		require.NoError(t, err)
		assert.Equal(t, scheme == "dark", dark())
	}
	b.click("#theme")
	assert.False(t, dark())
}

func TestBrowserHolds2500Claims(t *testing.T) {
	b := open(newWorld(t).withClaims(2500))
	assert.Len(t, b.visible(".claim"), 2500)
	laidOut := eval[int](b, `[...document.querySelectorAll(".statement")].filter((e) => e.checkVisibility({ contentVisibilityAuto: true })).length`)
	assert.Less(t, laidOut, 100, "only the rows near the screen may cost layout")
	b.focus("[name=area]")
	b.press("area-9")
	assert.Equal(t, []string{"250 of 2,500"}, b.visible("#shown"))
	b.focus("[name=text]")
	b.press("2499")
	assert.Equal(t, []string{"The tank holds-2499."}, b.visible(".statement"))
	b.focus("#claim-holds-2499 summary")
	b.press(kb.Enter, kb.Tab, kb.Enter)
	assert.Equal(t, "result-test_3a_2e_2ftank_3aTest2499", b.focused())
}

func BenchmarkBrowser(b *testing.B) {
	for _, total := range []int{250, 2500} {
		b.Run(fmt.Sprint("load ", total), func(b *testing.B) {
			tab := open(newWorld(b).withClaims(total))
			for b.Loop() {
				tab.do(chromedp.Reload())
			}
		})
		b.Run(fmt.Sprint("filter and clear ", total), func(b *testing.B) {
			tab := open(newWorld(b).withClaims(total))
			tab.slash()
			for b.Loop() {
				tab.press("9", kb.Backspace)
			}
		})
	}
}
