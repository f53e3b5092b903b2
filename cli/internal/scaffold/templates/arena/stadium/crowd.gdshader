shader_type spatial;

void vertex() {
	VERTEX.y += max(sin(TIME * 5.0 + float(INSTANCE_ID) * 2.4), 0.0) * 0.2;
}

void fragment() {
	ALBEDO = COLOR.rgb;
}
