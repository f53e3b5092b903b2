extends "room_case.gd"


func test_a_guild_is_known_from_the_join_on_and_an_old_name_gets_a_new_id() -> void:
	room.set_guild("Cy", "Owls", "owner")
	var cy := room.join("Cy")
	room.set_guild("Ada", "Owls")
	check_eq([cy.guild, cy.guild_name, cy.guild_role], [1, "Owls", "owner"])
	check_eq([ada.guild, ada.guild_role, bo.guild, bo.guild_role], [1, "member", 0, ""])
	room.leave_guild("Ada")
	room.leave_guild("Cy")
	room.set_guild("Bo", "Owls", "owner")
	check_eq([ada.guild, ada.guild_name, bo.guild], [0, "", 2])


func test_a_muted_player_cannot_chat() -> void:
	room.set_muted("Ada", true)
	check_eq([ada.is_muted, bo.is_muted, bo.mute_message], [true, false, ""])
	check_eq(room.chat(ada, "hi").code, "muted")
	room.set_muted("Ada", false)
	check_eq(room.chat(ada, "hi").code, "")


func test_a_report_is_kept_for_the_test_to_read() -> void:
	ada.report_line(bo.account, bo.name, "sign", "buy gold", "spam")
	var _ticked := await room.tick()
	check_eq(room.reported_lines(), [{"account": bo.account, "name": "Bo", "channel": "sign", "text": "buy gold", "reason": "spam"}])
