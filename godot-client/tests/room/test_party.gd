extends "room_case.gd"
## A test room's parties, friends and blocks.


func test_a_party_has_one_id_and_one_leader() -> void:
	room.set_party([bo.name, ada.name, "Late"])
	check(ada.party != 0 and ada.party == bo.party, "they share a party")
	check_eq([ada.is_party_leader, bo.is_party_leader], [false, true])
	check_eq(room.join("Late").party, ada.party)
	room.leave_party(bo.name)
	check_eq([bo.party, bo.is_party_leader], [0, false])


func test_a_friendship_is_mutual_and_covers_each_character() -> void:
	room.set_friends(ada.name, "Late")
	room.add_character("Late", "Second")
	var late := room.join("Second")
	check_eq([late.is_friend_of(ada.account), ada.is_friend_of(late.account), bo.is_friend_of(ada.account)], [true, true, false])
	room.set_friends("Second", ada.name, false)
	check_eq([late.is_friend_of(ada.account), ada.is_friend_of(late.account)], [false, false])


func test_a_block_goes_one_way() -> void:
	room.set_blocked(ada.name, [bo.name])
	check_eq([ada.has_blocked(bo), bo.has_blocked(ada)], [true, false])
