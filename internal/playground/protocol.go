package playground

import (
	"fmt"
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
	"github.com/go-gl/mathgl/mgl64"
)

// What this process and the page say to each other. page/protocol.js is the other half,
// and explains the fields.

type message struct {
	Scene   *scene       `json:"scene,omitzero"`
	Set     *setInfo     `json:"set,omitzero"`
	Numbers *numbersInfo `json:"numbers,omitzero"`
	History []sample     `json:"history,omitzero"`
	Before  *beforeInfo  `json:"before,omitzero"`
	Frame   *frame       `json:"frame,omitzero"`
	Status  *status      `json:"status,omitzero"`
	Spawned *spawnInfo   `json:"spawned,omitzero"`
	Problem *problemInfo `json:"problem,omitzero"`
	Notice  string       `json:"notice,omitzero"`
}

type command struct {
	Do       string
	Value    float64
	Name     string
	Controls controls
	Link     linkSettings
}

type status struct {
	Oldest    int64        `json:"oldest"`
	Newest    int64        `json:"newest"`
	Played    int64        `json:"played"`
	Paused    bool         `json:"paused"`
	TimeScale float64      `json:"timeScale"`
	Boom      float64      `json:"boom"`
	Signs     []int        `json:"signs"`
	Link      linkSettings `json:"link"`
	Take      takeInfo     `json:"take"`
}

type takeInfo struct {
	From    int64 `json:"from"`
	To      int64 `json:"to"`
	Looping bool  `json:"looping"`
}

type beforeInfo struct {
	From    int64             `json:"from"`
	Samples []characterSample `json:"samples"`
}

type linkSettings struct {
	RTT        float64 `json:"rtt"`
	Jitter     float64 `json:"jitter"`
	Loss       float64 `json:"loss"`
	SavedMoves bool    `json:"savedMoves"`
}

type spawnInfo struct {
	Place int     `json:"place"`
	Yaw   float64 `json:"yaw"`
}

type problemInfo struct {
	Title string `json:"title"`
	Text  string `json:"text"`
}

type setInfo struct {
	Name    string           `json:"name"`
	Versus  string           `json:"versus"`
	Rate    float64          `json:"rate"`
	Kept    int              `json:"kept"`
	Remote  bool             `json:"remote"`
	Modes   []mover.ModeName `json:"modes"`
	Buttons []string         `json:"buttons"`
	Axes    []axis           `json:"axes"`
	Rules   []ruleInfo       `json:"rules"`
}

type numbersInfo struct {
	List []numberInfo `json:"list"`
	File string       `json:"file"`
}

type numberInfo struct {
	Name    string  `json:"name"`
	Unit    string  `json:"unit"`
	Value   float64 `json:"value"`
	Written float64 `json:"written"`
	Min     float64 `json:"min"`
	Max     float64 `json:"max"`
	Usual   bool    `json:"usual"`
}

type ruleInfo struct {
	Name   string         `json:"name"`
	To     mover.ModeName `json:"to"`
	Source string         `json:"source"`
	When   string         `json:"when"`
}

type frame struct {
	Sample    sample           `json:"sample"`
	Player    drawnCharacter   `json:"player"`
	Ghost     *drawnCharacter  `json:"ghost,omitzero"`
	Server    *drawnCharacter  `json:"server,omitzero"`
	Before    *drawnCharacter  `json:"before,omitzero"`
	Others    []drawnCharacter `json:"others"`
	Platforms []platform       `json:"platforms"`
	Basis     quat             `json:"basis"`
	View      quat             `json:"view"`
	Lift      float64          `json:"lift"`
	Stepped   float64          `json:"stepped"`
	Debug     debugInfo        `json:"debug"`
	Traffic   *traffic         `json:"traffic,omitzero"`
}

type sample struct {
	Tick   int64            `json:"tick"`
	Player characterSample  `json:"player"`
	Ghost  *characterSample `json:"ghost,omitzero"`
	Events []eventInfo      `json:"events"`
	Fired  []string         `json:"fired"`
}

type characterSample struct {
	Mode      mover.ModeName `json:"mode"`
	Feet      vec            `json:"feet"`
	Speed     float64        `json:"speed"`
	Height    float64        `json:"height"`
	Teleports int64          `json:"teleports"`
}

type eventInfo struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

type drawnCharacter struct {
	ID         mover.ID    `json:"id"`
	Feet       vec         `json:"feet"`
	Centre     vec         `json:"centre"`
	Rotation   quat        `json:"rotation"`
	Shape      string      `json:"shape"`
	Half       vec         `json:"half"`
	HalfHeight float64     `json:"halfHeight"`
	Drop       float64     `json:"drop"`
	Teleports  int64       `json:"teleports"`
	Limbs      []drawnLimb `json:"limbs,omitzero"`
	Figure     *figure     `json:"figure,omitzero"`
}

type drawnLimb struct {
	Centre   vec    `json:"centre"`
	Rotation quat   `json:"rotation"`
	Shape    string `json:"shape"`
	Half     vec    `json:"half"`
	Head     bool   `json:"head,omitzero"`
}

type platform struct {
	Body     world.BodyID `json:"body"`
	Position vec          `json:"position"`
	Rotation quat         `json:"rotation"`
	Asleep   bool         `json:"asleep,omitzero"`
}

type traffic struct {
	RTT         float64 `json:"rtt"`
	Lead        float64 `json:"lead"`
	Corrections int64   `json:"corrections"`
	Late        int64   `json:"late"`
	SavedMoves  bool    `json:"savedMoves"`
}

type namedValue struct {
	Name  string `json:"name"`
	Value any    `json:"value"`
}

type (
	vec  = mgl64.Vec3
	quat [4]float64
)

// round3 drops digits that nobody could see, which are half of a message.
func round3(x float64) float64 { return math.Round(x*1000) / 1000 }

func vecOf(v geom.Vec3) vec { return vec{round3(v.X), round3(v.Y), round3(v.Z)} }

func quatOf(q geom.Quat) quat { return quat{q.X, q.Y, q.Z, q.W} }

func (q quat) toGeom() geom.Quat { return geom.Quat{X: q[0], Y: q[1], Z: q[2], W: q[3]} }

// nameValue prepares what a formula gave. JSON has no number for a division by zero.
func nameValue(name string, value any) namedValue {
	switch v := value.(type) {
	case float64:
		if value = round3(v); !geom.Finite(round3(v)) {
			value = fmt.Sprint(v)
		}
	case geom.Vec3:
		if value = vecOf(v); !geom.FromMGL(vecOf(v)).Finite() {
			value = fmt.Sprint(v)
		}
	}
	return namedValue{name, value}
}

// mapSlice maps a list, and never gives nil, which the page would get as null.
func mapSlice[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
