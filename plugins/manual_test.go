//go:build unix

package plugins

import (
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/manual"
)

func TestTheManualsSetLoadsAndTheSchemaKnowsItsParameters(t *testing.T) {
	h, text := newHarness(t, Options{}, "grapple", "kit"), manual.Texts(t, "docs/plugins.md", "yaml")[0]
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
	for line := range strings.FieldsSeq(manual.Texts(t, "docs/plugin-protocol.md", "text")[0]) {
		check(t, explainHandshake(line, nil))
		parts := strings.Split(line, "|")
		_, _, err := (&child{}).PluginToHost(parts[2], parts[3])
		check(t, err)
	}
	h := newHarness(t, Options{}, "nosy")
	must(h.Describe("nosy"))
	for _, row := range regexp.MustCompile("(?m)^\\| `([A-Z_]+)` \\| (?:[^`\n]*`(\\w+)`)?").FindAllStringSubmatch(manual.Read(t, "docs/plugin-protocol.md"), -1) {
		h.log.await(t, " "+row[1]+"="+row[2])
	}
}
