package doc

import (
	"strings"
	"testing"
)

func TestSettingANumberLeavesEveryOtherByte(t *testing.T) {
	for _, c := range [][2]string{
		{"# top\nsettings:\n  jump_z: 600   # tr\xe8s\n  b: 600\n", "# top\nsettings:\n  jump_z: 9.5   # tr\xe8s\n  b: 600\n"},
		{"\uFEFFSettings: {é: 1,\u00A0JumpZ: '600.0f'}\r\n", "\uFEFFSettings: {é: 1,\u00A0JumpZ: '9.5'}\r\n"},
		{"a: 1\rsettings:\r  jump_z:\r    \u2212600", "a: 1\rsettings:\r  jump_z:\r    9.5"},
		{"a: &x 6\nsettings: {jump_z: *x}", "a: &x 6\nsettings: {jump_z: 9.5}"},
		{"settings: {jump_z: &x 6}", "settings: {jump_z: &x 9.5}"},
		{"settings:\r\n    a: >\r\n      1\r\n\r\n# modes\r\nmodes: {}\r\n", "settings:\r\n    a: >\r\n      1\r\n    jump_z: 9.5\r\n\r\n# modes\r\nmodes: {}\r\n"},
		{"settings: # none\n#  a: 1\nb: 1\n", "settings: # none\n  jump_z: 9.5\n#  a: 1\nb: 1\n"},
		{"settings: {a: 1} # c", "settings: {jump_z: 9.5, a: 1} # c"},
		{"settings: {}", "settings: {jump_z: 9.5}"},
		{"{extends: cmc}", "{settings: {jump_z: 9.5}, extends: cmc}"},
		{"extends: cmc", "extends: cmc\nsettings:\n  jump_z: 9.5\n"},
		{"---\nextends:\n- cmc\n...\n", "---\nextends:\n- cmc\nsettings:\n  jump_z: 9.5\n...\n"},
		{"a: &s {jump_z: 1}\nsettings:\n  <<: *s\n", "a: &s {jump_z: 1}\nsettings:\n  <<: *s\n  jump_z: 9.5\n"},
	} {
		if got, err := SetNumber([]byte(c[0]), []string{"settings", "jump_z"}, "9.5"); string(got) != c[1] {
			t.Errorf("%q became %q (%v), want %q", c[0], got, err, c[1])
		}
	}
}

func TestANumberThatCannotBeSetAloneIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"settings: {jump_z: &x 6, b: *x}": "anchor",
		"a: &s {jump_z: 1}\nsettings: *s": "anchor",
		"settings: {jump_z: {yaw: 1}}":    "plain number",
		"settings:\n  jump_z:":            "plain number",
		"settings: [":                     "errors",
		"":                                "errors",
		"\xff\xfea\x00:\x00 \x001\x00":    "UTF-16",
	} {
		if got, err := SetNumber([]byte(text), []string{"settings", "jump_z"}, "9.5"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q became %q (%v), want an error with %q", text, got, err, want)
		}
	}
}
