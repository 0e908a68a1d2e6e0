package main

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"os"
	"testing"
)

func TestCheckSaysWhatAClipFollowsAndARunGoesThatFar(t *testing.T) {
	keys, _ := binary.Append(nil, binary.LittleEndian, []float32{0, 0.5, 0, 1, 0, -0.6, 1, 0})
	inProject(t, map[string]string{
		"dodge.gltf": `{"asset":{"version":"2.0"},"nodes":[{"name":"root","children":[1]},{"name":"pelvis"}],
"animations":[{"name":"Dodge","channels":[{"target":{"node":1,"path":"translation"}}],"samplers":[{"input":0,"output":1}]},{"name":"Blink"}],
"accessors":[{"bufferView":0,"componentType":5126,"count":2,"type":"SCALAR"},{"bufferView":0,"byteOffset":8,"componentType":5126,"count":2,"type":"VEC3"}],
"bufferViews":[{"byteLength":32}],"buffers":[{"uri":"data:application/octet-stream;base64,` + base64.StdEncoding.EncodeToString(keys) + `"}]}`,
		"set.yaml": `{version: 1, extends: cmc, actions: {go: {do: [{layer: {type: root_motion, path: {file: dodge.gltf, clip: Dodge}, finish: set}}]}}}`,
	})
	const line = `clip "Dodge" follows "pelvis" for 0.5 s: 60 cm right`
	wantOutput(t, "check set.yaml", 0, line)
	wantOutput(t, "check dodge.gltf", 0, "2 clips", line, `no root motion from clip "Blink": it moves no node`)
	wantOutput(t, "check set.yaml --json", 0, `"node":"pelvis"`)
	for _, hz := range []int{20, 60, 240} {
		scenario := fmt.Sprintf(`{version: 1, set: set.yaml, tick_rate: %d, duration: 1, inputs: [{at: 0, do: [{trigger: go}]}], expect: [{finally: "abs(position.y + 60) < 0.1"}]}`, hz)
		if err := os.WriteFile("s.yaml", []byte(scenario), 0o600); err != nil {
			t.Fatal(err)
		}
		wantOutput(t, "run s.yaml", 0)
	}
}
