package friends_test

import (
	"strings"
	"testing"

	"github.com/tickhall/tickhall/dev/e2e/stack"
	"github.com/tickhall/tickhall/internal/protocol/service"
)

func TestAPartyHearsThatAMemberChoseAnotherCharacter(t *testing.T) {
	t.Parallel()
	s := stack.Serve(t, stack.Options{})
	ada, bo := online(t, s.URL), online(t, s.URL)
	ada.gather(bo)
	made := read[service.CharacterList](bo, "create_character", service.CreateCharacterArgs{Name: "Merlin"})
	ada.forget()
	bo.do("choose_character", service.CharacterArgs{Character: made.Characters[1].ID})
	equal(t, "the pushes", strings.Join(ada.heard(), " "), service.PushParty)
	equal(t, "the member's name", ada.party().Members[1].Name, "Merlin")
}
