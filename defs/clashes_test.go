package defs_test

import (
	"strings"
	"testing"
)

func TestFilesThatDeclareOneNameDifferentlyAreToldOfBothLines(t *testing.T) {
	const climb = "vars: {grip: 1}\nprobes:\n  wall: {toward: forward, reach: 50}\nactions:\n  climb: {when: wall.hit && grip > 0, do: [{launch: up}]}"
	for _, c := range [][3]string{
		{"extends: [cmc, a.yaml, b.yaml]", "\nvars: {Grip: {start: 0}}", `b.yaml:2:8: "Grip" is declared differently under vars at a.yaml:1:8`},
		{"extends: [cmc, a.yaml, b.yaml]", "probes: {wall: {toward: up, reach: 50}}", `b.yaml:1:10: "wall" is declared differently under probes at a.yaml:3:3`},
		{"extends: [cmc, a.yaml]\nprobes: {wall: {toward: up, reach: 50}}", "", `hero.yaml:2:10: this redefines the probe "wall" of a.yaml:3:3, which a.yaml:5:17 reads`},
		{"extends: [cmc, a.yaml, b.yaml]", "vars: {grip: {start: 1.0}}\nprobes: {wall: {reach: 50, toward: forward}}", ""},
		{"extends: [cmc, a.yaml, b.yaml]", "extends: a.yaml\nvars: {grip: 5}", ""},
		{"extends: [cmc, b.yaml]\nvars: {grip: 7}\nprobes: {wall: {reach: 80}}", "extends: a.yaml", ""},
	} {
		if got := messagesOf("hero.yaml", c[0], "a.yaml", climb, "b.yaml", c[1]); !strings.HasPrefix(got, c[2]) || strings.Count(got, "\n") != min(len(c[2]), 1) {
			t.Errorf("%q with %q gives %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestASlipOfIndentOrBracketIsReportedAtItsOwnLine(t *testing.T) {
	const head = "version: 1\nextends: cmc\n\nsettings:\n  max_walk_speed: 500\n  air_control: 1\n\n# jumping\n  jump_z_velocity: 600\n"
	for text, want := range map[string]string{
		head + " gravity_scale: 2\n  jump_max_count: 2\n":                               "hero.yaml:10:2:",
		head + "actions:\n  a:\n    when: jumped\n    do:\n      - jump\n     - jump\n": "hero.yaml:15:6:",
		head + "buttons:\n  dash: {buffer: 0.1\n  roll: {}\n":                           "hero.yaml:11:3:",
		head + "vars:\n  v: [1, 2, 3\n\ndefine: {}\n":                                   "hero.yaml:11:3:",
		head + "buttons: {dash: {buffer: 0.1}":                                          "hero.yaml:10:1:",
		head + "define:\n  a: \"speed > 1\n\n  b: 2\n  c: \"a && b > 1\"\n":             "hero.yaml:11:3: a quote opens",
		"buttons: {dash: {}\nextends: cmc\n":                                            "hero.yaml:1:1:",
	} {
		if got := messagesOf("hero.yaml", text); !strings.HasPrefix(got, want) {
			t.Errorf("%q gives %q, want it at %s", text, got, want)
		}
	}
}
