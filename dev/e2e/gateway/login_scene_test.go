package gateway_test

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/testkit"
)

type fields map[string]string

// TestTheLoginScene leaves its pictures in $SCREENSHOTS, if that is set.
func TestTheLoginScene(t *testing.T) {
	t.Parallel()
	mails := testkit.StartInbox(t)
	s := stack.Serve(t, stack.Options{Flags: []string{"--smtp-url", mails.URL, "--mail-from", "game@example.com"}})
	machine := testkit.Godot{UserDir: t.TempDir(), Window: true, Flags: []string{"--resolution", "480x480", "--max-fps", "60"}}
	p := startPuppet(t, s.URL, machine)
	pictures := cmp.Or(os.Getenv("SCREENSHOTS"), t.TempDir())
	picture := func(name string) { p.do("puppet.picture", filepath.Join(pictures, name)) }
	submit := func(typed fields, control, want string) outcome {
		t.Helper()
		got := p.do("puppet.submit", typed, control)
		holds(t, got.Value, want)
		return got
	}

	holds(t, p.do("puppet.open_form").Value, "visible:true")
	holds(t, p.do("puppet.form_offers_reset").Value, "true")
	holds(t, p.do("puppet.is_mouse_captured", true).Value, "false")
	picture("login.png")
	submit(fields{}, "Submit", "red:true status:Fill in")
	holds(t, submit(fields{"Username": "Ada", "Password": "not yet hers"}, "Password", "password").Value, "red:true")
	submit(fields{}, "Register", "button:Create account red:false")
	submit(fields{"Password": "short", "Repeat": "shirt"}, "Submit", "differ")
	submit(fields{"Repeat": "short"}, "Repeat", "8")
	if p.do("puppet.apply_theme").Value != true {
		t.Error("the form does not follow the game's theme")
	}
	picture("login-themed.png")
	submit(fields{"Password": "first password", "Repeat": "first password"}, "Submit", "visible:false")
	holds(t, p.do("puppet.is_mouse_captured", false).Value, "true")

	p.do("account.set_email", "ada@example.com", "first password")
	holds(t, p.do("account.confirm_email", mails.NextCode()).Value, "ada@example.com")
	p.do("client.logout")
	submit(fields{}, "Forgot", "button:Send a code")
	submit(fields{"Email": "ada@example.com"}, "Submit", "button:Set password")
	reset := submit(fields{"Code": mails.NextCode(), "Password": "second password", "Repeat": "second password"}, "Submit", "visible:false")
	p.Kill()

	machine.Window = false
	p = startPuppet(t, s.URL, machine)
	if got := p.do("puppet.open_form"); got.ID != reset.ID || got.Name != "Ada" {
		t.Errorf("the remembered player is %+v", got)
	}
	p.do("client.logout")
	holds(t, p.do("puppet.form_is_visible").Value, "true")
	p.do("client.login_as_guest")
	holds(t, p.do("puppet.form_is_visible").Value, "false")
	p.do("client.logout")
	p.do("puppet.untick_remember")
	if got := submit(fields{}, "Guest", "visible:false"); !got.Guest {
		t.Errorf("the guest is %+v", got)
	}
	p.Kill()
	if startPuppet(t, s.URL, machine).do("puppet.open_form").LoggedIn {
		t.Error("a player who asked not to be remembered was")
	}
}

func TestTheLoginSceneOffersNoResetOnAServerWithNoMail(t *testing.T) {
	t.Parallel()
	p := startPuppet(t, stack.Serve(t, stack.Options{}).URL, testkit.Godot{})
	p.do("puppet.open_form")
	holds(t, p.do("puppet.form_offers_reset").Value, "false")
}

func TestTheLoginSceneTakesAnImportedNameWithSpacesAndForgivesStrayOnes(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	file := filepath.Join(t.TempDir(), "PlayerIDs.json")
	testkit.Must(t, os.WriteFile(file, []byte(`{"ada ": {"Password": "old"}, "bob": {"Password": "old"}}`), 0o600))
	s.Command("accounts", "import", file)
	p := startPuppet(t, s.URL, testkit.Godot{})
	p.do("puppet.open_form")
	for typed, want := range map[string]string{"ada ": "ada ", " bob ": "bob"} {
		if got := p.do("puppet.submit", fields{"Username": typed, "Password": "old"}, "Submit"); got.Name != want {
			t.Errorf("%q logged in as %+v, want %q", typed, got, want)
		}
		p.do("client.logout")
	}
}
