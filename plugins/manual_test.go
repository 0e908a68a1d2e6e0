//go:build unix

package plugins

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/footwork-go/footwork/defs"
)

func blocks(t *testing.T, page, language string) (found []string) {
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(must(os.ReadFile("../docs/"+page))), -1) {
		found = append(found, match[1])
	}
	if len(found) == 0 {
		t.Fatalf("%s has no %s", page, language)
	}
	return found
}

func TestTheManualsSetLoadsAndTheSchemaKnowsItsParameters(t *testing.T) {
	h, text := newHarness(t, Options{}, "grapple", "kit"), blocks(t, "plugins.md", "yaml")[0]
	must(defs.Loader{Registry: h.registry, FS: fstest.MapFS{"hero.yaml": {Data: []byte(text)}}}.LoadSet("hero.yaml"))

	compiler := jsonschema.NewCompiler()
	check(t, compiler.AddResource("schema.json", must(jsonschema.UnmarshalJSON(strings.NewReader(string(defs.Schema(h.registry)))))))
	schema := must(compiler.Compile("schema.json"))
	for file, valid := range map[string]bool{
		text: true,
		strings.Replace(text, "pull:", "pul:", 1):                                     false,
		"modes: {m: {type: plugin, plugin: grapple, params: {pull: -1}}}":             false,
		"modes: {m: {type: plugin, plugin: kit, mode: feeler, params: {word: left}}}": true,
		"modes: {m: {type: plugin, plugin: kit, mode: drift, params: {word: left}}}":  false,
	} {
		var document any
		check(t, yaml.Unmarshal([]byte(file), &document))
		if err := schema.Validate(document); (err == nil) != valid {
			t.Errorf("%s\nwant valid to be %v: %v", file, valid, err)
		}
	}
}

func TestTheProtocolsHandshakesAndEnvironmentAreTheHosts(t *testing.T) {
	for line := range strings.FieldsSeq(blocks(t, "plugin-protocol.md", "text")[0]) {
		check(t, explainHandshake(line, nil))
		parts := strings.Split(line, "|")
		_, _, err := (&child{}).PluginToHost(parts[2], parts[3])
		check(t, err)
	}
	h := newHarness(t, Options{}, "nosy")
	must(h.Describe("nosy"))
	for _, row := range regexp.MustCompile("(?m)^\\| `([A-Z_]+)` \\| (?:[^`\n]*`(\\w+)`)?").FindAllStringSubmatch(string(must(os.ReadFile("../docs/plugin-protocol.md"))), -1) {
		h.log.await(t, " "+row[1]+"="+row[2])
	}
}
