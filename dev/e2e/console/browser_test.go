package console_test

import (
	"context"
	"fmt"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

// tab is a tab of real Chromium.
type tab struct {
	*site
	ctx context.Context
}

func (s *site) browse() tab {
	s.t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.NoSandbox, chromedp.WSURLReadTimeout(testkit.Patience))
	ctx, stopWaiting := context.WithTimeout(context.Background(), 8*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b := tab{s, ctx}
	s.t.Cleanup(func() {
		if s.t.Failed() {
			text, _ := chromedp.Run(ctx, chromedp.Evaluate[string](`document.body.innerText`))
			s.t.Log("the page shows:\n", text)
		}
		_ = chromedp.Cancel(ctx)
		closeTab()
		stopBrowser()
		stopWaiting()
	})
	b.do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(s.console))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.must(chromedp.Do(b.ctx, steps...))
}

func (b tab) holds(expression string) bool {
	b.t.Helper()
	holds, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
	b.must(err)
	return holds
}

func (b tab) await(format string, args ...any) {
	b.t.Helper()
	expression := fmt.Sprintf(format, args...)
	testkit.Eventually(b.t, expression, func() bool { return b.holds(expression) })
}

// sees waits for an element that matches a selector and holds a text.
func (b tab) sees(selector, text string) {
	b.t.Helper()
	b.await(`[...document.querySelectorAll(%q)].some(e => e.textContent.includes(%q))`, selector, text)
}

// click finds and clicks in one step, as a live page may move in between.
func (b tab) click(selector, text string) {
	b.t.Helper()
	b.await(`[...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.textContent.includes(%q) && (e.click(), true))`, selector, text)
}

func (b tab) fill(name, text string) {
	b.t.Helper()
	field := "[name=" + name + "]"
	b.await(`document.querySelector(%q)`, field)
	b.holds(fmt.Sprintf(`document.querySelector(%q).value = ""`, field))
	b.do(chromedp.SendKeys(chromedp.CSS(field), text))
}

func (b tab) logIn(password string) {
	b.t.Helper()
	b.fill("username", "mira")
	b.fill("password", password)
	b.click("[type=submit]:enabled", "Log in")
}

func (b tab) enter() {
	b.t.Helper()
	b.logIn(stack.Password)
	b.sees("header", "mira")
}

// act goes through the dialog of an action.
func (b tab) act(action, text string) {
	b.t.Helper()
	b.click("#"+action, "")
	if text != "" {
		b.fill("text", text)
	}
	b.click("dialog [type=submit]", "")
	b.await(`!document.querySelector("dialog")`)
}

func (b tab) find(text, name string) {
	b.t.Helper()
	b.click("nav a", "Accounts")
	b.fill("text", text)
	b.click("[type=submit]", "Find")
	b.await(`location.hash.startsWith("#accounts/") && document.querySelectorAll("tbody tr").length == 1`)
	b.click("td a", name)
	b.sees("h1", name)
}
