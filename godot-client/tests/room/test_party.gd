extends "room_case.gd"
## A test room's parties.


func test_a_party_has_one_id_and_one_leader() -> void:
	room.set_party([bo, ada])
	check(ada.party != 0 and ada.party == bo.party, "they share a party")
	check_eq([ada.is_party_leader, bo.is_party_leader], [false, true])
	room.leave_party(bo)
	check_eq([bo.party, bo.is_party_leader], [0, false])
