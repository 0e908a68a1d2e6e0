package tune

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/footwork-go/footwork/mover/geom"
)

func read(t *testing.T, text string) ([]Sample, error) {
	path := filepath.Join(t.TempDir(), "trace.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return readTrace(path, "player")
}

func TestATraceIsReadAsPeopleSaveIt(t *testing.T) {
	const plain = "time,position.x,position.y,position.z\n0,1250.5,-2,90\n0.25,1300,0,100\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(plain, ",", "\t"))
	want := []Sample{{0, geom.V(1250.5, -2, 90)}, {0.25, geom.V(1300, 0, 100)}}
	for _, text := range []string{
		plain, wide, "\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n"), strings.ReplaceAll(plain, "\n", "\r"), strings.ReplaceAll(plain, ",", "  "),
		"sep=;\nRun 4;;;\n\nZ;Y;TIME;X\n90;−2;0;1.250,5\n;;;\n100;0;0,25;1.300\n",
		"Time (ms), Location X [m], Location Y [m], Location Z [m], note\n0, 12.505, -0.02, 0.9, \"a, b\"\n# a comment\n250, 13, 0, 1\n",
		"t,x,y,z\n0,\"1,250.5\",-2,9e1,\nt,x,y,z\n.25,\"1,300\",0,100,\n",
		"character,time,x,y,z\ncrate,0,5,5,5\nPlayer,0,1250.5,-2,90\nPlayer,0.25,1300,0,100\n",
	} {
		if got, err := read(t, text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}

func TestAFaultInATraceIsNamedAtItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                        ":1: there is no column time",
		"title\ntime,x,y\n0,1,2":                  ":2: there is no column position.z;",
		"time,x,y,z\n":                            ":1: there is no row",
		"time,x,x,y,z\n":                          `:1: two columns are named "x"`,
		"time,x (ft),y,z\n":                       `:1: the unit of "x (ft)" is not known`,
		"time,x,y,z\n0,0,0,0\n\n#N/A,0,0,0":       `:4: time is "#N/A"`,
		"time,x,y,z\n0,NaN,0,0":                   `:2: position.x is "NaN"`,
		"time,x,y,z\n0,0,0":                       `:2: position.z is ""`,
		"time,x,y,z\n0,5,1,5,0,0":                 ":2: the row has 6 cells",
		"time;x;y;z\n0.5;0;0;0\n0,6;0;0;0":        `:3: time is "0,6"`,
		"time;x;y;z\n1;1,250;0;0":                 `:2: the comma in "1,250" may be`,
		"time,x,y,z\n1,0,0,0\n2,0,0,0\n0,0,0,0":   ":4: the time goes back",
		"character,t,x,y,z\na,0,0,0,0\nb,0,0,0,0": "several characters",
		"t\x00i\x00m\x00e\x00":                    "not a text file",
	} {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}
