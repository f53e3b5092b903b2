package games

import "testing"

// rpg is two players of the template rpg. Ada starts as a guest, and plays the character Aria.
type rpg struct {
	t       *testing.T
	ada, bo player
}

func playRPG(t *testing.T, project *Project) {
	t.Helper()
	game := rpg{t, project.startWatchedPlayer(t), project.startPlayer(t)}
	game.chooseCharacters()
	game.openTheDailyChest()
	game.foundAGuild()
	game.doTheFirstQuest()
	game.shop()
	game.trade()
	game.makeFriendsAndAParty()
	game.defeatTheKing()
	game.waterAFarmWhileItsOwnerIsAway()
	game.ada.quit()
	game.bo.quit()
}

// both has the two players do one thing at the same time.
func (g rpg) both(method string, args ...any) {
	g.t.Helper()
	g.ada.begin(method, args...)
	g.bo.do(method, args...)
	g.ada.finish(method, nil)
}

func gold(p player) int {
	p.t.Helper()
	return ask[int](p, "my", "gold")
}

func (g rpg) wantRefusal(p player, code, request string, value any) {
	g.t.Helper()
	if got := ask[string](p, "cheat", request, value); got != code {
		g.t.Errorf("%s(%v) gave %q, want %s", request, value, got, code)
	}
}

func (g rpg) chooseCharacters() {
	g.ada.do("picture", "rpg-login")
	g.ada.do("press", "Play as guest")
	g.bo.do("register", "bo")
	g.ada.do("make_character", "Aria")
	g.ada.do("read", "Choose a character")
	g.ada.do("picture", "rpg-characters")
	g.ada.do("pick", "Aria")
	g.bo.do("pick", "bo")
	g.both("read", "Choose your calling")
	g.ada.do("picture", "rpg-calling")
	if walked := ask[float64](g.ada, "stride", "right"); walked != 0 {
		g.t.Errorf("the hero walked %v pixels under an open window", walked)
	}
	g.ada.do("press", "Knight")
	g.bo.do("press", "Mage")
	g.both("expect", "bag/stick", 1)
	g.wantRefusal(g.bo, "no_calling", "take_calling", "ranger")
	if dashed := ask[float64](g.ada, "stride", "dash"); dashed < 80 {
		g.t.Errorf("a dash took the hero %v pixels", dashed)
	}
	place := ask[[2]float64](g.ada, "place")
	g.bo.do("see_at", "Aria", place[0], place[1])
	g.ada.do("keep_progress", "ada")

	g.both("tap", "bag")
	g.both("press_row", "Wooden sword", "Equip")
	g.both("expect", "weapon", "stick")
	g.both("press", "Close")
}

func (g rpg) openTheDailyChest() {
	g.both("use", "Chest")
	g.both("hear", "Day 1 in a row")
	g.both("expect", "gold", 45)
	g.bo.do("tap", "use")
	g.bo.do("hear", "Come back tomorrow")
}

func (g rpg) foundAGuild() {
	g.both("use", "GuildHall")
	g.ada.do("fill", "A name for your guild", "Night Owls")
	g.ada.do("press", "Found it")
	g.ada.do("set_amount", 3)
	g.ada.do("press", "Deposit")
	g.ada.do("expect", "gold", 42)
	g.ada.do("press_row", "Aria", "Leave")
	g.ada.do("read", "Take the gold out of the bank first.")
	g.ada.do("press", "Withdraw")
	g.ada.do("expect", "gold", 45)
	g.ada.do("fill", "A player's name", "bo")
	g.ada.do("press", "Invite")
	g.bo.do("press_row", "Night Owls", "Join")
	g.ada.do("see_on", "bo", "Night Owls")
	g.both("expect", "guild", "Night Owls")

	g.bo.do("set_amount", 20)
	g.bo.do("press", "Deposit")
	g.bo.do("expect", "gold", 25)
	g.bo.do("press", "Withdraw")
	g.bo.do("read", "Only officers")
	g.ada.do("set_amount", 5)
	g.ada.do("press", "Withdraw")
	g.ada.do("read", "15 gold")
	g.ada.do("expect", "gold", 50)
	g.ada.do("picture", "rpg-guild")
	g.ada.do("press_row", "bo", "Promote")
	g.bo.do("read", "Officer")
	g.both("press", "Close")
	g.bo.do("chat", "/g Shall we see the elder?")
	g.ada.do("read_chat", "Shall we see the elder?")
	g.bo.begin("walk_to", "Elder")
	g.ada.do("walk_to", "Fountain")
	g.bo.finish("walk_to", nil)
	g.ada.do("picture", "rpg-town")
}

func (g rpg) doTheFirstQuest() {
	g.both("use", "Elder")
	g.both("press", "Tell me more.")
	g.ada.do("read", "They ooze up")
	g.ada.do("picture", "rpg-dialogue")
	g.both("press", "Leave it to me.")
	g.both("read", "Defeat slimes: 0 of 3")
	g.both("press", "Goodbye")

	g.both("hunt", "slime", 1330, 800)
	g.wantRefusal(g.bo, "too_far", "talk", "claim")
	g.wantRefusal(g.bo, "not_for_sale", "buy", "potion")
	g.claimTheReward(60)
	g.both("press", "Is there anything else?")
	g.both("press", "Leave it to me.")
	g.both("read", "Defeat the Slime King: 0 of 1")
	g.both("press", "Goodbye")
}

func (g rpg) claimTheReward(reward int) {
	g.both("use", "Elder")
	adaHad, boHad := gold(g.ada), gold(g.bo)
	g.both("press", "It is done.")
	g.ada.do("expect", "gold", adaHad+reward)
	g.bo.do("expect", "gold", boHad+reward)
}

func (g rpg) shop() {
	g.both("use", "Shop")
	had := gold(g.ada)
	g.both("press_row", "Steel sword", "Buy for 60")
	g.both("expect", "bag/sword", 1)
	g.ada.do("press_row", "Pumpkin seeds", "Buy for 5")
	g.ada.do("press_row", "Leather tunic", "Buy for 30")
	g.ada.do("press_row", "Slime jelly", "Sell for 4")
	g.ada.do("expect", "gold", had-60-5-30+4)
	g.bo.do("press_row", "Chain mail", "Buy for 120")
	g.bo.do("read", "You do not have enough gold.")
	g.ada.do("picture", "rpg-shop")
	g.both("press", "Close")

	g.both("tap", "bag")
	g.both("press_row", "Steel sword", "Equip")
	g.both("expect", "weapon", "sword")
	g.ada.do("press_row", "Leather tunic", "Equip")
	g.ada.do("expect", "armour", "tunic")
	g.ada.do("picture", "rpg-bag")
	g.both("press", "Close")
}

func (g rpg) trade() {
	adaHad, boHad := gold(g.ada), gold(g.bo)
	g.bo.do("tap", "trade")
	g.bo.do("set_amount", 7)
	g.bo.do("press_row", "Wooden sword", "Offer")
	g.ada.do("hear", "bo has an offer for you")
	g.wantRefusal(g.ada, "no_deal", "agree", map[string]any{"seller": "bo", "buyer": "Aria", "id": "stick", "price": 0})
	g.ada.do("tap", "trade")
	g.ada.do("read", "From bo")
	g.ada.do("picture", "rpg-trade")
	g.ada.do("press_row", "Wooden sword", "Buy for 7")
	g.ada.do("expect", "bag/stick", 2)
	g.ada.do("expect", "gold", adaHad-7)
	g.bo.do("expect", "bag/stick", 0)
	g.bo.do("expect", "gold", boHad+7)
	g.both("press", "Close")
}

func (g rpg) makeFriendsAndAParty() {
	if code := ask[string](g.bo, "trespass", ask[int](g.ada, "account")); code != "not_a_friend" {
		g.t.Errorf("a stranger at the farm got %q", code)
	}
	g.bo.do("read", "Only its owner's friends")
	g.bo.do("press", "Resume")
	g.bo.do("arrive", "town")

	g.both("tap", "friends")
	g.ada.do("press", "Add friend")
	g.ada.do("type_and_confirm", "bo")
	g.bo.do("pick", "ada")
	g.bo.do("pick", "Accept")
	g.ada.do("read", "Friends, 1 online")
	g.ada.do("pick", "bo")
	g.ada.do("pick", "Invite to the party")
	g.bo.do("pick", "Aria\nInvites you")
	g.bo.do("pick", "Accept")
	g.bo.do("read", "Party, code")
	g.ada.do("picture", "rpg-friends")
	g.both("press", "Close")
}

func (g rpg) defeatTheKing() {
	g.both("use", "Fountain")
	g.both("expect", "health", 100)
	g.ada.do("use", "Gate")
	g.ada.do("read", "Member")
	g.ada.do("picture", "rpg-gate")
	g.ada.do("press", "Enter")
	g.both("arrive", "dungeon")
	g.both("hunt", "king", 1330, 480)
	g.both("hear", "The Slime King has fallen")
	g.both("expect", "bag/ember_blade", 1)
	g.bo.do("leave_for_town")

	// Alone, Bo finds a king of his own, while Ada still stands where theirs fell.
	g.bo.do("tap", "friends")
	g.bo.do("press", "Party")
	g.bo.do("pick", "Leave the party")
	g.bo.do("press", "Close")
	g.bo.do("use", "Gate")
	g.bo.do("read", "You are alone")
	g.bo.do("press", "Enter")
	g.bo.do("arrive", "dungeon")
	if health := ask[float64](g.bo, "look_at_king"); health != 1 {
		g.t.Errorf("a new dungeon's king has %v of its health", health)
	}
	g.both("leave_for_town")
	g.claimTheReward(150)
	g.both("press", "Goodbye")

	g.both("use", "Board")
	g.bo.do("see_rank", "Aria")
	g.ada.do("see_rank", "bo")
	g.ada.do("picture", "rpg-leaderboard")
	g.both("tap", "ui_cancel")
}

func (g rpg) waterAFarmWhileItsOwnerIsAway() {
	g.both("use", "Signpost")
	g.ada.do("press_row", "Your farm", "Go home")
	g.ada.do("arrive", "farm")
	g.ada.do("use", "Plot3")
	g.ada.do("hear", "Planted")
	had := gold(g.ada)
	g.ada.do("tap", "menu")
	g.ada.do("press", "Log out")
	g.ada.do("read", "my rpg")

	g.bo.do("press_row", "ada's farm", "Visit")
	g.bo.do("arrive", "farm")
	g.bo.do("use", "Plot3")
	g.bo.do("hear", "The pumpkin swells")
	g.bo.do("use", "Plot3")
	g.bo.do("hear", "Only the owner")

	g.ada.do("log_in", "ada")
	g.ada.do("pick", "Aria")
	g.ada.do("hear", "bo watered your farm")
	g.ada.do("expect", "gold", had)
	g.ada.do("expect", "weapon", "sword")
	g.ada.do("use", "Signpost")
	g.ada.do("press_row", "Your farm", "Go home")
	g.ada.do("arrive", "farm")
	g.ada.do("picture", "rpg-farm")
	g.ada.do("use", "Plot3")
	g.ada.do("expect", "bag/pumpkin", 1)
	g.ada.do("leave_for_town")

	g.bo.do("tap", "menu")
	g.bo.do("press", "Change character")
	g.bo.do("read", "Choose a character")
}
