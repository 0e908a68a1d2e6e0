package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestServeAndBotsNameWhatIsWrong(t *testing.T) {
	t.Setenv("FOOTWORK_TOKEN", "")
	wantOutput(t, "serve --listen :0", 2, "needs a join token")
	wantOutput(t, "serve --tick-rate NaN", 2, "--tick-rate")
	wantOutput(t, "serve --cert chain.pem", 2, "--key")
	wantOutput(t, "bots --count 0", 2, "--count")
	wantOutput(t, "bots ftp://127.0.0.1", 2, "HOST:PORT")
	wantOutput(t, "serve --listen 127.0.0.1:0 --behind-proxy", 2, "needs a join token")
	t.Setenv("FOOTWORK_TOKEN", "short")
	wantOutput(t, "serve --listen 127.0.0.1:0", 2, "16 random characters")
	t.Setenv("AGONES_SDK_HTTP_PORT", "none")
	wantOutput(t, "serve --listen 127.0.0.1:0", 2, "AGONES_SDK_HTTP_PORT")
}

func TestTheManualAndTheFleetGiveServeAndBotsFlagsThatTheyHave(t *testing.T) {
	find := func(file, pattern string) (found []string) {
		text, err := os.ReadFile("../../" + file)
		for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
			found = append(found, strings.NewReplacer(`"`, "", ",", "").Replace(string(match[1])))
		}
		if len(found) == 0 {
			t.Fatalf("%s has no %s (%v)", file, pattern, err)
		}
		return found
	}
	fleet := find("examples/agones/Dockerfile", `ENTRYPOINT \["/footwork", (.*)\]`)[0] + " " + find("examples/agones/fleet.yaml", `args: \[(.*)\]`)[0]
	for _, line := range append(find("docs/serving.md", `(?m)^footwork ((?:serve|bots).*)`), fleet) {
		var root struct {
			Serve serveCommand `cmd:""`
			Bots  botsCommand  `cmd:""`
		}
		if _, err := kong.Must(&root).Parse(strings.Fields(line)); err != nil {
			t.Errorf("footwork %s: %v", line, err)
		}
	}
}
